#include "doxa/lang/bdi/gwendolen/program.hpp"

namespace doxa::bdi::gwendolen {

PlanLibrary plan_library_of(const Program& program, Terms& terms) {
  const Names& names = program.names;
  // "+!go(_) [perform]".
  const auto kind_of = [&](Term event) { return spell(terms, names, event, shape_of); };
  PlanLibraryBuilder builder;
  for (const InitialGoal& initial : program.goals) {
    builder.add_initial_goal(kind_of(terms.make(names.post, {initial.goal})));
  }
  for (const Plan& plan : program.plans) {
    std::vector<std::string> subgoals;
    for (const Term deed : terms.elements(plan.body)) {
      if (terms.name(deed) == names.post) {
        subgoals.push_back(kind_of(deed));
      }
    }
    builder.add_plan(kind_of(plan.trigger), plan.written, subgoals);
  }
  return std::move(builder).finish();
}

}  // namespace doxa::bdi::gwendolen
