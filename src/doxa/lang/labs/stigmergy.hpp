#pragma once

#include "doxa/lang/labs/evaluator.hpp"

namespace doxa::labs {

enum class MessageKind { Propagate, Confirm };

/// One propagate or confirm, as decided in the state before it. Lists are by member.
struct Delivery {
  TupleId tuple = 0;
  MessageKind kind = MessageKind::Propagate;
  Expr sender;
  Expr happens = Expressions::yes;
  Expr rank;                   ///< The sender's.
  std::vector<Expr> codes;     ///< The sender's cells, variable by variable.
  std::vector<Expr> receives;  ///< The member is linked, and its copy is older.
  std::vector<Expr> objects;   ///< It is linked, and its copy is newer than the one to confirm.
};

struct Gap {
  Expr opens;
  Expr rank;
};

/// The operations on the copies of one tuple, applied to a NextState. A timestamp is kept as its
/// rank among the distinct timestamps of the tuple, which keeps every comparison and makes states
/// finite.
class TupleCopies {
 public:
  TupleCopies(const Storage& storage, TupleId tuple, NextState& next_state)
      : storage_(storage), tuple_(tuple), next_(next_state) {}

  /// Whether `agent` is a member that has such a message to send.
  Expr is_pending(MessageKind kind, Expr agent) const;
  void raise_flag(MessageKind kind, Expr agent);
  /// Makes the agent's copy the newest.
  void stamp(Expr agent);

  Delivery plan(MessageKind kind, Expr sender, Expr happens, Evaluator& evaluator) const;
  /// Before a delivery: the ranks that it may leave without a copy.
  std::vector<Gap> gaps(const Delivery& delivery) const;
  /// May leave gaps between the ranks.
  void deliver(const Delivery& delivery);
  /// Costs the number of members for each gap.
  void close_gaps(const std::vector<Gap>& gaps);
  /// Finds the gaps itself, and costs the square of the number of members.
  void close_all_gaps();

 private:
  VariableId flag(MessageKind kind, AgentId member) const;
  std::vector<VariableId> cells(AgentId member) const;
  /// By member.
  std::vector<Expr> codes_of(VariableId Storage::Copy::* part) const;
  std::vector<Expr> ranks() const { return codes_of(&Storage::Copy::rank); }
  /// The option of the member that `agent` is; 0 if it is none.
  Expr of_member(Expr agent, const std::vector<Expr>& options) const;
  Expr is_member(Expr agent, AgentId member) const;

  const Storage& storage_;
  Expressions& graph_ = storage_.graph();
  TupleId tuple_;
  const std::vector<AgentId>& members_ = storage_.program().members_of(tuple_);
  NextState& next_;
};

}  // namespace doxa::labs
