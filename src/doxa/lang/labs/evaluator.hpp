#pragma once

#include <array>

#include "doxa/lang/labs/inputs.hpp"
#include "doxa/lang/labs/storage.hpp"

namespace doxa::labs {

/// A value that a step stores in a cell of the acting agent, or of the environment.
struct Write {
  DeclarationId declaration = 0;
  Expr cell;
  Expr value;
};

/// Runs terms and statements on expressions in place of numbers. An agent's id is an expression
/// too, so the same code serves a known agent and one that an input chooses.
///
/// It lists, in the order of evaluation, the obstacles to going on: conditions that block the step
/// and faults. Each holds only if evaluation reaches it, given that no earlier one holds.
class Evaluator {
 public:
  /// Without `inputs`, no term may choose a value.
  Evaluator(const Storage& storage, NextState& next_state, Inputs* inputs = nullptr)
      : storage_(storage), next_(next_state), inputs_(inputs) {}

  void set_actor(const Species& species, Expr id);
  Expr value(const Term& term);
  /// A guard: false as a whole while it mentions a cell that is still undef.
  Expr defined_and_true(const Term& condition);
  /// A property: true if the comparisons that mention no such cell make it so.
  Expr known_true(const Term& predicate);
  /// The same for a link, which is evaluated only `when`.
  Expr link(const Term& condition, Expr sender, Expr receiver, Expr when);
  void execute(const Statement& statement);
  /// Blocks the step unless `condition` holds.
  void require(Expr condition);

  /// No obstacle holds.
  Expr passes();
  std::vector<GuardedHazard> hazards();
  const std::vector<Write>& writes() const { return writes_; }

 private:
  enum class FaultKind { Blocked, Overflow, WideOverflow, ZeroDivisor, BadIndex, BadOwner };

  struct Obstacle {
    Expr holds;
    FaultKind fault = FaultKind::Blocked;
    const Term* term = nullptr;
    Value size = 0;  ///< Of the dimension that an index missed.
  };

  struct Operand {
    Expr value;
    Expr unset = Expressions::no;  ///< It is a cell that was declared undef, and still is.
  };

  Expr arithmetic(const Term& term);
  Expr comparison_in_property(const Term& term);
  Expr negated(const Term& operand);
  Expr if_then_else(const Term& term);
  Expr any_of(const Term& term);
  Expr logic(const Term& term);
  Expr quantified(const Term& term);
  void extend_junction(std::vector<Expr>& operands, bool is_and, const Term& next);
  Expr value_when(Expr reached, const Term& term);
  void restrict_obstacles(std::size_t first, Expr reached);
  void add_obstacle(Expr holds, FaultKind fault, const Term& term, Value size = 0);
  std::vector<Expr>& slot(Value number);

  Expr read(const Term& variable);
  Operand read_owned(const Term& variable, Expr owner, const std::vector<Expr>& indices);
  Expr read_cell(const Term& variable, const std::vector<VariableId>& cells, Expr cell);
  std::vector<Expr> values_of(std::span<const Term> terms);
  Expr cell_at(const Term& variable, std::span<const Value> dimensions,
               std::span<const Expr> indices);
  Expr target_cell(const Term& target);
  void store(const Term& target, Expr cell, Expr value);
  void pick(const Term& target, const Pick& pick);
  static Hazard describe(const Obstacle& obstacle);

  const Storage& storage_;
  const Program& program_ = storage_.program();
  Expressions& graph_ = storage_.graph();
  NextState& next_;
  Inputs* inputs_;
  const Species* species_ = nullptr;
  Expr self_;
  std::array<Expr, 2> parties_;
  std::vector<std::vector<Expr>> slots_;
  std::vector<Obstacle> obstacles_;
  std::vector<Expr> unset_mentions_;
  std::optional<bool> polarity_;  ///< Inside a property: of the term that is being evaluated.
  std::vector<Write> writes_;
};

}  // namespace doxa::labs
