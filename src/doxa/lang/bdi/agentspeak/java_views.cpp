#include "doxa/lang/bdi/agentspeak/java_views.hpp"

#include <algorithm>
#include <ranges>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// Intended means keep only the heading of their plan.
Term written_plan(Reasoner& reasoner, const IntendedMeans& means) {
  Plan heading = reasoner.plan(means.plan);
  for (const Term packed : reasoner.state.library(reasoner.terms, reasoner.program)) {
    const Plan each = reasoner.plan(packed);
    if (each.site == heading.site && each.label == heading.label) {
      return packed;
    }
  }
  reasoner.doubt("the program shows Java code a sub-plan, or a plan that has been removed");
  heading.context = reasoner.make("true");
  return reasoner.pack(heading);
}

Term java_truth(const Forms& forms, bool value) {
  return forms.make(value ? "true" : "false");
}

}  // namespace

Term view_of(Reasoner& reasoner, const Event& event) {
  return reasoner.terms.tuple({event.trigger, event.intention == nullptr
                                                  ? Term{known::none}
                                                  : view_of(reasoner, *event.intention)});
}

Term view_of(Reasoner& reasoner, const Intention& intention) {
  Terms& terms = reasoner.terms;
  Term stack = known::nil;
  for (const IntendedMeans* means : intention.stack) {
    stack = terms.cons(terms.tuple({means->trigger, written_plan(reasoner, *means),
                                    java_truth(reasoner, means->is_atomic)}),
                       stack);
  }
  return terms.tuple({intention.number, java_truth(reasoner, intention.is_suspended), stack});
}

Term view_of_option(Reasoner& reasoner, const IntendedMeans& option, const Event& event) {
  Terms& terms = reasoner.terms;
  std::vector<Term> values;
  for (const Term entry : terms.elements(reasoner.plan(option.plan).names)) {
    const Term value = option.unifier.applied(terms, reasoner.part(entry, 1));
    if (!terms.is_variable(value)) {
      values.push_back(terms.tuple({reasoner.part(entry, 0), reasoner.concrete(value)}));
    }
  }
  return terms.tuple(
      {written_plan(reasoner, option), terms.list(values), view_of(reasoner, event)});
}

}  // namespace doxa::bdi::agentspeak
