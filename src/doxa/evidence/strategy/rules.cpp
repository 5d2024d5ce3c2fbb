#include "doxa/evidence/strategy/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/evidence/strategy/decision_list.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa {
namespace {

/// Finding rules takes time that grows faster than the number of decisions.
constexpr std::size_t most_decisions = 3000;

std::string condition_text(const Fact& fact, std::string_view after_owner) {
  std::string text = fact.owner.empty() ? "" : fact.owner + std::string(after_owner);
  text += fact.group.empty() ? fact.name : fmt::format("{} '{}'", fact.group, fact.name);
  return fact.value.empty() ? text : fmt::format("{} = {}", text, fact.value);
}

std::string option_text(const StepStory& story) {
  std::string text;
  for (const Deed& deed : story.deeds) {
    text += fmt::format("{}{} {}", text.empty() ? "" : "; ", deed.actor.empty() ? "it" : deed.actor,
                        deed.text);
    text += deed.location.source == nullptr ? "" : fmt::format(" [line {}]", deed.location.line());
  }
  return text;
}

Decision decision_at(const ControllerNode& node, const std::vector<std::size_t>& options,
                     bool counts_steps, Narrator& narrator) {
  Decision decision;
  for (const Fact& fact : narrator.describe(node.state.data())) {
    decision.facts.push_back(condition_text(fact, "'s "));
  }
  decision.memories = {
      fmt::format("{} {}", counts_steps ? "steps taken =" : "the property is in its phase",
                  node.memory),
      fmt::format("the state is '{}'", narrator.save(node.state.data()))};
  for (const std::size_t option : options) {
    std::string text = option_text(narrator.describe_choice(node.state.data(), option));
    if (contains(decision.options, text) || text.empty()) {
      text += fmt::format(" (option {})", option + 1);
    }
    decision.chosen = option == node.choice ? text : decision.chosen;
    decision.options.push_back(std::move(text));
  }
  return decision;
}

}  // namespace

StrategyTable table_of(const Strategy& strategy, const Model& model, Narrator& narrator) {
  const std::vector<std::string> names = model.space().agents();
  std::vector<AgentId> members = strategy.coalition;
  std::ranges::sort(members);
  StrategyTable table{strategy.goal,
                      {},
                      narrator.save(strategy.rules.front().state.data()),
                      {},
                      strategy.is_decision_list,
                      strategy.is_whole};
  for (const AgentId member : members) {
    table.coalition.push_back(names.at(member));
  }
  for (const Strategy::Rule& rule : strategy.rules) {
    StrategyTable::Row& row = table.rows.emplace_back(
        StrategyTable::Row{narrator.describe(rule.state.data()), {}, rule.is_follow_up});
    std::erase_if(row.when, [&](const Fact& fact) {
      return strategy.is_decision_list && std::ranges::none_of(rule.variables, [&](VariableId id) {
               const Variable& variable = model.system()->variables[id];
               return variable.name == fact.name &&
                      (variable.owner ? names[*variable.owner] : "") == fact.owner;
             });
    });
    for (const AgentId member : members) {
      row.moves.push_back(narrator.move_name(member, rule.moves.at(member)));
    }
  }
  return table;
}

std::vector<std::string> rules_of(const StrategyTable& table) {
  std::vector<std::string> rules;
  for (const StrategyTable::Row& row : table.rows) {
    std::vector<std::string> conditions(row.when.size());
    std::ranges::transform(row.when, conditions.begin(),
                           [](const Fact& fact) { return condition_text(fact, "."); });
    std::vector<std::string> deeds;
    for (std::size_t i = 0; i < row.moves.size(); ++i) {
      add_once(deeds, row.moves[i].empty() ? "" : table.coalition.at(i) + " does " + row.moves[i]);
    }
    const bool is_else = table.is_decision_list && !rules.empty() &&
                         table.rows[rules.size() - 1].is_follow_up == row.is_follow_up;
    const std::string opening = conditions.empty() ? (is_else ? "otherwise" : "always")
                                                   : (is_else ? "else when " : "when ");
    rules.push_back(
        fmt::format("{}{}{}: {}", row.is_follow_up ? "after the first step, " : "", opening,
                    joined(conditions, ", "),
                    deeds.empty() ? "there is no choice to make" : joined(deeds, ", ")));
  }
  if (!table.is_whole) {
    rules.emplace_back("and so on, in further states");
  }
  return rules;
}

std::vector<std::string> rules_of(const std::vector<ControllerNode>& controller, bool counts_steps,
                                  Narrator& narrator, Budget& budget) {
  std::vector<Decision> decisions;
  std::size_t count = 0;
  StepList steps(narrator.stepper().width());
  for (const ControllerNode& node : controller) {
    steps.clear();
    narrator.stepper().expand(node.state.data(), steps);
    std::vector<std::size_t> options;
    for (std::size_t index = 0; index < steps.choices().size(); ++index) {
      if (steps.choices()[index].outcome_count > 0) {
        options.push_back(index);
      }
    }
    if (options.size() > 1 && ++count <= most_decisions) {
      decisions.push_back(decision_at(node, options, counts_steps, narrator));
    }
  }
  if (count == 0) {
    return {"the agent never has a choice that could matter"};
  }
  try {
    if (count <= most_decisions) {
      return decision_list(decisions, budget);
    }
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): then there were too many.
  }
  return {fmt::format(
      "it decides in {} states, too many to put as rules; --save-strategy saves them all", count)};
}

}  // namespace doxa
