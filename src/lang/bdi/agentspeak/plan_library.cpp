#include "doxa/lang/bdi/agentspeak/plan_library.hpp"

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// "+!go(_)".
std::string trigger_kind(const Forms& forms, std::string_view sign, Term literal) {
  return std::string(sign) + shape_of(forms.terms, forms.bare(literal));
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
  for (const Term plan : program.plans) {
    const auto written = program.written_plans.find(forms.part(plan, 4));
    if (forms.is_built_in(plan) || written == program.written_plans.end()) {
      continue;
    }
    std::vector<std::string> subgoals;
    add_subgoals(forms, forms.part(plan, 3), subgoals);
    const Term trigger = forms.part(plan, 1);
    builder.add_plan(trigger_kind(forms, forms.sign(trigger), forms.part(trigger, 1)),
                     written->second, subgoals);
  }
  return std::move(builder).finish();
}

}  // namespace doxa::bdi::agentspeak
