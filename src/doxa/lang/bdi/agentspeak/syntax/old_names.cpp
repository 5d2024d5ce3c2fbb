#include "doxa/lang/bdi/agentspeak/syntax/old_names.hpp"

#include <utility>

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::pair<std::string_view, std::string_view> renamed_actions[] = {
    {".addAnnot", ".add_annot"},
    {".addPlan", ".add_plan"},
    {".createAgent", ".create_agent"},
    {".currentIntention", ".current_intention"},
    {".dropAllDesires", ".drop_all_desires"},
    {".dropAllIntentions", ".drop_all_intentions"},
    {".dropDesire", ".drop_desire"},
    {".dropIntention", ".drop_intention"},
    {".getRelevantPlans", ".relevant_plans"},
    {".killAgent", ".kill_agent"},
    {".myName", ".my_name"},
    {".planLabel", ".plan_label"},
    {".relevantPlans", ".relevant_plans"},
    {".removePlan", ".remove_plan"}};

}  // namespace

std::string_view present_name(const Forms& forms, std::string_view name,
                              std::vector<Term>& operands) {
  if (name == ".dropGoal" && operands.size() == 2) {
    const bool succeeds = operands.back() == forms.make("true");
    if (succeeds || operands.back() == forms.make("false")) {
      operands.pop_back();
      return succeeds ? ".succeed_goal" : ".fail_goal";
    }
  }
  for (const auto& [old, present] : renamed_actions) {
    if (name == old) {
      return present;
    }
  }
  return name;
}

}  // namespace doxa::bdi::agentspeak
