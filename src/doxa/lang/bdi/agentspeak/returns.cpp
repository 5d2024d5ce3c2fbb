// Takes off the plans that are over, and gives their callers what they have bound.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr const char* origin_doubt =
    "the program fails at goals that Jason tells apart by where or when a value in them was made";

bool holds_nan(const Forms& forms, Term term) {
  return !subterms_if(forms.terms, term, [&](Term each) { return forms.is_nan(each); }).empty();
}

}  // namespace

void Cycle::clear_finished(Intention& intention) {
  while (!intention.stack.empty()) {
    if (top(intention).deeds != known::nil) {
      return;
    }
    if (part(plan(top(intention).plan).extras, 0) != known::none) {
      drop_intention(intention);
      hold(intention, make("$condition"), make("wait_goal_condition"));
      return;
    }
    const IntendedMeans& ended = pop(intention);
    if (!sign(ended.trigger).starts_with('^')) {
      announce_end(ended.trigger, "achieved");
    }
    const std::size_t height = intention.stack.size();
    const Term lent_in = ended.between < height
                             ? intention.stack[height - 1 - ended.between]->unifier.call
                             : Term{known::none};
    std::size_t left = 0;
    if (is_failure(ended.trigger) && height > 0) {
      doubt_repeats_in(ended.unifier.goal);
      left = leave_failed(intention, operand(ended.trigger));
    }
    if (!intention.stack.empty() && top(intention).deeds != known::nil) {
      if (left == ended.between) {
        return_results(top(intention), lent_in, ended.unifier.results);
      }
      advance(top(intention));
    }
  }
  drop_running(intention);
}

/// By Jason's test, which unifies the two with their annotations.
bool Cycle::is_for_goal(IntendedMeans& means, Term goal) {
  if (is_failure(means.trigger) && !terms.is_ground(goal) &&
      compare_predicates(operand(means.trigger), goal) == 0) {
    reasoner_.doubt(origin_doubt);
  }
  if (!means.unifier.bind(terms, means.unifier.goal, goal)) {
    return false;
  }
  if (annotation(operand(means.trigger), "error") == make("error", {make("constraint_failed")}) ||
      holds_nan(*this, goal)) {
    reasoner_.doubt(origin_doubt);
  }
  return true;
}

/// After a failure plan for the goal, takes off the intended means that failed, and counts them.
/// Jason finds the last of those by its trigger or its deed, which is not always the right one.
std::size_t Cycle::leave_failed(Intention& intention, Term goal) {
  const auto posts_goal = [&](IntendedMeans& means) {
    const Term step = next_deed(means);
    if (step == known::none) {
      throw JavaException();
    }
    Unifier& unifier = means.unifier;
    const Term posted =
        unifier.call == known::none ? unifier.applied(terms, operand(step)) : unifier.call;
    const bool fits = sign(step) == "!" && unifier.bind(terms, posted, goal);
    // Jason works out the functions in the deed again.
    if (fits && (deferred(operand(step)) != operand(step) || holds_nan(*this, goal))) {
      reasoner_.doubt(origin_doubt);
    }
    return fits;
  };
  const std::size_t height = intention.stack.size();
  IntendedMeans* means = &top(intention);
  if (means->deeds == known::nil || !posts_goal(*means) ||
      terms.is_variable(positive(operand(next_deed(*means))))) {
    pop(intention);
  }
  while (!intention.stack.empty() && !(is_for_goal(*means, goal) && is_goal(means->trigger)) &&
         !posts_goal(*means)) {
    means = &pop(intention);
  }
  return height - intention.stack.size();
}

/// `call` is the goal as it was posted. Each result that is no variable gets variables of its own.
void Cycle::return_results(IntendedMeans& caller, Term call, Term results) const {
  const std::vector<Term> lent = variables_in(terms, call);
  std::vector<Term> values = parts(results);
  if (values.empty() || values.size() != lent.size()) {
    return;
  }
  Word used = terms.variables(results);
  for (Term& value : values) {
    if (!terms.is_variable(value)) {
      value = shift(terms, value, used);
      used = std::max(used, terms.variables(value));
    }
  }
  const Term achieved = rewrite(terms, call, [&](Term each) {
    return terms.is_variable(each)
               ? values[static_cast<std::size_t>(std::ranges::find(lent, each) - lent.begin())]
               : no_term;
  });
  caller.unifier.bind(terms, caller.unifier.call, achieved);
}

}  // namespace doxa::bdi::agentspeak
