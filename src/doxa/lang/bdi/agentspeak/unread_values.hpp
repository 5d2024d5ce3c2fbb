#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "doxa/lang/bdi/agentspeak/mental_state.hpp"
#include "doxa/lang/bdi/system/lazy_table.hpp"

namespace doxa::bdi::agentspeak {

/// How often the variable stands in the code, not counting a plan's table of names.
std::size_t occurrences(const Forms& forms, Term variable, Term code);
/// Whether the deed is .print or .println.
bool only_prints(const Forms& forms, Term deed);
/// A loop starts each round from the values that it began with, so those must stay as they are.
bool has_loop(const Forms& forms, Term code);
/// Whether the first deed is a .wait that has begun. Its listener then has all that it needs.
bool is_waiting(const Forms& forms, const IntendedMeans& means);
/// Such a term must stay, since the numbers of later cells depend on those in use.
bool holds_cell(const Forms& forms, const MentalState& state, Term term);

/// Blanks the values in an agent's intentions that can no longer affect it. For programs that have
/// no failure plans, and that look neither into their stacks nor at their unifiers.
class UnreadValues : private Forms {
 public:
  UnreadValues(const Forms& forms, const std::vector<Term>& clauses);

  /// Tells whether there was any. `goals` are the patterns that formulas ask for.
  bool forget(MentalState& state, const std::vector<Term>& goals) const;
  /// Whether some code can get hold of a whole goal, or post one that it does not name.
  bool reads_any_goal() const { return reads_any_goal_; }
  /// Frames of such a name can repeat in a stack, and are then compared: see tail_calls.cpp.
  bool is_subgoal(Term name) const { return reads_any_goal_ || subgoals_.contains(name); }

 private:
  enum class Use { None, Length, Whole };

  void read_goal_search(Term call, Term clause);
  /// By variable.
  const std::vector<Use>& uses_in(Term deeds) const;
  void note_uses(Term code, std::vector<Use>& uses) const;
  void forget_values(const MentalState& state, IntendedMeans& means) const;
  void forget_lists_in_goal(IntendedMeans& means) const;

  std::unordered_set<Term> read_goals_;  ///< The names of those whose arguments may all be read.
  std::unordered_set<Term> subgoals_;
  bool reads_any_goal_ = false;
  LazyTable<std::vector<Use>> uses_;
  LazyNumbers<std::uint8_t> has_loop_;
  Term blank_ = make("$unread");
};

}  // namespace doxa::bdi::agentspeak
