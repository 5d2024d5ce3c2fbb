#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/agentspeak/program.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// "+!go(_)".
std::string trigger_kind(const Forms& forms, std::string_view sign, Term literal) {
  return std::string(sign) + shape_of(forms.terms, forms.terms.bare(literal));
}

void add_subgoals(const Forms& forms, Term body, std::vector<std::string>& subgoals) {
  for (const Term deed : forms.terms.elements(body)) {
    const std::string_view kind = forms.sign(deed);
    const Term operand = forms.part(deed, 1);
    if (kind == "!" || kind == "!!") {
      subgoals.push_back(trigger_kind(forms, "+!", operand));
    } else if (kind == "if" || kind == "for" || kind == "while") {
      add_subgoals(forms, forms.part(operand, 1), subgoals);
      add_subgoals(forms, forms.part(operand, 2), subgoals);
    } else if (kind == "body") {
      add_subgoals(forms, operand, subgoals);
    } else if (kind == "|&|" || kind == "|||") {
      for (const Term branch : forms.parts(operand)) {
        add_subgoals(forms, branch, subgoals);
      }
    }
  }
}

}  // namespace

PlanLibrary plan_library_of(const Program& program, std::span<const Term> goals, Terms& terms) {
  const Forms forms(terms);
  PlanLibraryBuilder builder;
  for (const Term initial : goals) {
    builder.add_initial_goal(trigger_kind(forms, "+!", initial));
  }
  std::vector<Term> plans = program.main.plans;
  for (std::size_t i = 0; i < plans.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    const Plan plan = forms.plan(plans[i]);
    const auto written = program.written_plans.find(plan.site);
    if (forms.is_built_in(plan) || written == program.written_plans.end()) {
      continue;
    }
    const std::vector<Term> subplans = terms.elements(forms.part(plan.extras, 1));
    append_all(plans, subplans);
    std::vector<std::string> subgoals;
    add_subgoals(forms, plan.body, subgoals);
    builder.add_plan(trigger_kind(forms, forms.sign(plan.trigger), forms.operand(plan.trigger)),
                     written->second, subgoals);
  }
  return std::move(builder).finish();
}

}  // namespace doxa::bdi::agentspeak
