#include "doxa/lang/bdi/agentspeak/goal_match.hpp"

#include <algorithm>
#include <ranges>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {

bool Cycle::GoalMatch::fits(Term trigger) {
  Terms& terms = cycle_.terms;
  if (original_ == no_term) {
    return false;
  }
  const std::optional<Term> narrowed = specialise(terms, trigger_, trigger_, trigger);
  if (!narrowed) {
    if (trigger_ != original_ && unifiable(terms, original_, trigger)) {
      cycle_.warn("misses the goals that differ from the first that this action finds",
                  "use .findall with .desire, and take them one by one");
    }
    return false;
  }
  trigger_ = *narrowed;
  if (caller_ != nullptr && !terms.is_ground(caller_->unifier.call)) {
    Unifier& unifier = caller_->unifier;
    const Term later = unifier.applied(terms, cycle_.part(caller_->deeds, 1));
    const std::vector<Term> own = variables_in(terms, unifier.call);
    if (std::ranges::any_of(variables_in(terms, later),
                            [&](Term each) { return contains(own, each); })) {
      cycle_.warn("binds the variables of this goal to the first goal that it finds",
                  "bind them first with .desire, or write _");
    }
    unifier.bind(terms, cycle_.part(unifier.call, 0), cycle_.operand(trigger));
  }
  return true;
}

bool Cycle::GoalMatch::fits(const IntendedMeans& means) {
  if (original_ != no_term) {
    // The caller's own bindings reach into its trigger.
    const bool is_own = cycle_.c_.selected != nullptr && cycle_.has_acted_ &&
                        !cycle_.c_.selected->stack.empty() &&
                        &means == cycle_.c_.selected->stack.back();
    return fits(is_own ? cycle_.event(cycle_.sign(means.trigger), means.unifier.goal)
                       : means.trigger);
  }
  const Term condition = cycle_.part(cycle_.plan(means.plan).extras, 0);
  if (condition == known::none || condition == cycle_.make("false")) {
    return false;
  }
  has_met_condition = true;
  return cycle_.reasoner_.holds(Unifier{means.first_values}.applied(cycle_.terms, condition));
}

bool Cycle::GoalMatch::is_in(const Intention& intention) {
  cycle_.need_goal_order(intention, trigger_);
  return std::ranges::any_of(intention.stack | std::views::reverse,
                             [&](const IntendedMeans* means) { return fits(*means); });
}

bool Cycle::GoalMatch::may_be_in(const Intention* intention) const {
  const auto may_end = [&](const IntendedMeans* means) {
    if (original_ != no_term) {
      return unifiable(cycle_.terms, original_, means->trigger);
    }
    const Term condition = cycle_.part(cycle_.plan(means->plan).extras, 0);
    return condition != known::none &&
           cycle_.reasoner_.would_hold(
               Unifier{means->first_values}.applied(cycle_.terms, condition));
  };
  return intention != nullptr && std::ranges::any_of(intention->stack, may_end);
}

bool Cycle::GoalMatch::may_fit(const Event& event) const {
  return may_be_in(event.intention) ||
         (original_ != no_term && unifiable(cycle_.terms, original_, event.trigger));
}

void Cycle::GoalMatch::reset() {
  trigger_ = original_;
  caller_ = nullptr;
}

}  // namespace doxa::bdi::agentspeak
