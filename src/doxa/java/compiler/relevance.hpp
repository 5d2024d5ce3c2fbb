#pragma once

// Which values of a program can decide anything but what its windows show. This is a backward
// slice (Weiser, 1984) over the checked methods, insensitive to flow and to context.
//
// There is a node for each variable, field, result and operation, for the condition of each branch,
// and for whether a method has an effect. An edge says: if this node is needed, so is that one. The
// roots are what natives and the host are given, stores into arrays and libraries' fields, throws,
// and the conditions of loops. Doubt then spreads the other way, among the nodes that are not
// needed, from each value that the model lacks. Invariant: no needed node is doubtful.

#include <unordered_map>

#include "doxa/java/compiler/linker.hpp"

namespace doxa::java {

class Relevance {
 public:
  /// Of all that `linker` has compiled.
  explicit Relevance(Linker& linker);

  bool is_needed(const Term* term) const { return has(term, needed); }
  /// Whether it may be computed from a value that the model lacks.
  bool is_doubtful(const Term* term) const { return has(term, doubtful); }
  bool is_needed(const Field* field) const;
  /// Whether the field is left out of the state.
  bool is_dropped(const Field* field) const;
  /// Whether a call can change anything that a run or a property can see.
  bool acts(const Method* method) const;
  /// Whether the thread sleeps directly under this conditional.
  bool guards_sleep(const Term* conditional) const { return sleeping_.contains(conditional); }

  /// How a call passes values on.
  enum class Callee { Ordinary, Function, Print, Sleep, Seed, Lock, Acts, IsNeeded };
  Callee kind_of(const Method* method) const;
  /// Whether it compares references of which one may be a doxa.window.Unknown.
  bool may_compare_unknown(const Term& term) const;

 private:
  using Id = std::uint32_t;
  static constexpr Id root = 0;
  static constexpr Id nothing = 1;  ///< For a constant.
  static constexpr Id risk = 2;  ///< A second root, for what decides whether an operation throws.
  static constexpr std::uint8_t needed = 1;
  static constexpr std::uint8_t doubtful = 2;

  struct Vertex {
    std::vector<Id> needs;
    std::vector<Id> feeds;
    std::uint8_t marks = 0;
  };

  /// Of a method, or of all that a selector can call.
  struct Summary {
    Id result;
    Id effect;                   ///< It can change something that is needed.
    Id acts;                     ///< Or a user's field, which a property may read.
    Id throws;                   ///< By a statement, a division or an index.
    Id called;                   ///< Doubtful if it is not known whether it runs.
    std::vector<Id> parameters;  ///< Without the receiver.
  };

  /// Code that runs only if `condition` says so.
  struct Region {
    const Term* term;
    Id condition;
  };

  struct FieldUse {
    Id id = nothing;
    bool is_changed = false;  ///< After its object is made.
    std::vector<Id> writers;  ///< Their `acts`.
  };

  Id add();
  void need(Id from, Id to) { vertices_[from].needs.push_back(to); }
  void doubt(Id from, Id to) { vertices_[from].feeds.push_back(to); }
  void depend(Id value, Id on);
  /// `value` depends on the regions from this depth on.
  void control(Id value, std::size_t depth = 0);
  /// If `trigger` is needed, the method has an effect here.
  void affect(Id trigger);
  /// Likewise, it may throw here.
  void endanger(Id trigger);
  void spread(std::vector<Id> work, std::uint8_t mark);
  bool has(const Term* term, std::uint8_t mark) const;

  Id variable(const Variable* variable);
  FieldUse& field(Field* field);
  Summary make_summary(const Method* method);
  const Summary& summary(Method* method, bool is_virtual);

  void read_method(Method* method);
  Id visit(const Term* term);
  Id value_of(const Term& term);
  Id operation(const Term& term);
  Id within(const Term& term, Id condition, std::span<Term* const> parts);
  Id assignment(const Term& term);
  Id call(const Term& term);
  void jump(std::size_t depth);

  Linker& linker_;
  std::vector<Vertex> vertices_{3};
  std::unordered_map<const Term*, Id> terms_;
  std::unordered_map<const Variable*, Id> variables_;
  std::unordered_map<const Variable*, std::size_t> depths_;  ///< Where each is declared.
  std::unordered_map<const Field*, FieldUse> fields_;
  std::unordered_map<const Method*, Summary> methods_;
  std::unordered_map<const Method*, Summary> selectors_;
  std::vector<Id> lacking_;
  std::set<const Term*> sleeping_;

  Method* method_ = nullptr;
  const Summary* own_ = nullptr;
  std::vector<Region> regions_;
};

/// Rewrites the methods by what Relevance finds, and gives those that have changed. An unknown
/// value that is needed becomes a trap; what is doubtful is neither stored nor looked into.
std::vector<Method*> leave_out_windows(Linker& linker, Checker& checker);

}  // namespace doxa::java
