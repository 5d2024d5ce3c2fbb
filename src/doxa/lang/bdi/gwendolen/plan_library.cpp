#include "doxa/lang/bdi/gwendolen/plan_library.hpp"

#include <fmt/core.h>

#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::gwendolen {
namespace {

/// "+!go(_) [perform]".
std::string trigger_kind(const Terms& terms, const Names& names, Term event) {
  const Term sign = terms.name(event);
  const std::span<const Term> parts = terms.arguments(event);
  if (sign == names.received) {
    return fmt::format("+.received(:{}, {})", text_of(terms, parts[2]), shape_of(terms, parts[3]));
  }
  if (sign == names.post || sign == names.drop) {
    return fmt::format("{}{} [{}]", text_of(terms, sign),
                       shape_of(terms, terms.argument(parts[0], 0)),
                       text_of(terms, terms.name(parts[0])));
  }
  return parts.empty() ? text_of(terms, event) : text_of(terms, sign) + shape_of(terms, parts[0]);
}

}  // namespace

PlanLibrary plan_library_of(const Program& program, const Terms& terms) {
  const Names& names = program.names;
  PlanLibraryBuilder builder;
  for (const InitialGoal& initial : program.goals) {
    builder.add_initial_goal(fmt::format("+!{} [{}]",
                                         shape_of(terms, terms.argument(initial.goal, 0)),
                                         text_of(terms, terms.name(initial.goal))));
  }
  for (const Plan& plan : program.plans) {
    std::vector<std::string> subgoals;
    for (const Term deed : terms.elements(plan.body)) {
      if (terms.name(deed) == names.post) {
        subgoals.push_back(trigger_kind(terms, names, deed));
      }
    }
    builder.add_plan(trigger_kind(terms, names, plan.trigger), plan.written, subgoals);
  }
  return std::move(builder).finish();
}

}  // namespace doxa::bdi::gwendolen
