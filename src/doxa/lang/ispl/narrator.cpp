#include "doxa/lang/ispl/narrator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace doxa::ispl {
namespace {

StepStory tell_step(const Symbols& symbols, const System& system, const Firing& firing) {
  const Transition& transition = system.transitions[firing.transition];
  std::map<AgentId, Location> lines;
  for (std::size_t block = 0; block < transition.blocks.size(); ++block) {
    const Command& command = transition.blocks[block].commands[firing.commands[block]];
    for (const Assignment& assignment : command.assignments) {
      if (firing.before[assignment.variable] != firing.after[assignment.variable]) {
        lines.emplace(*system.variables[assignment.variable].owner, command.location);
      }
    }
  }
  StepStory story;
  for (const AgentId id : transition.movers) {
    const AgentSymbol& agent = symbols.agents[id];
    std::string text = transition.label;
    if (symbols.semantics != Semantics::Interleaved) {
      // An agent with one action is worth a line only when its state changes.
      if (!agent.move && !lines.contains(id) && !transition.inputs.empty()) {
        continue;
      }
      text = "does " + std::string(agent.actions[agent.move ? firing.before[*agent.move] : 0]);
    }
    story.deeds.push_back({system.agents[id].name, std::move(text), lines[id]});
  }
  return story;
}

/// Only the protocols and overflows can prevent a step.
std::vector<Deed> tell_stop(const Symbols& symbols, const System& system, const Valuation& state) {
  std::vector<std::vector<Value>> allowed;  // By agent, then by its own action.
  // For each action, the first agent that has it and may not take it.
  std::map<std::string_view, AgentId> refusers;
  for (AgentId id = 0; id < symbols.agents.size(); ++id) {
    allowed.push_back(system.expressions.evaluate(symbols.agents[id].allowed, state));
    for (std::size_t own = 0; own < allowed[id].size(); ++own) {
      if (allowed[id][own] == 0) {
        refusers.emplace(symbols.agents[id].actions[own], id);
      }
    }
  }
  const bool interleaves = symbols.semantics == Semantics::Interleaved;
  std::vector<Deed> deeds;
  for (AgentId id = 0; id < allowed.size(); ++id) {
    const AgentSymbol& agent = symbols.agents[id];
    const std::string& name = system.agents[id].name;
    if (!allowed[id].empty() && std::ranges::count(allowed[id], 0) == std::ssize(allowed[id])) {
      deeds.push_back({name, "is allowed no action by its protocol", agent.location});
    }
    for (std::size_t own = 0; interleaves && own < allowed[id].size(); ++own) {
      if (allowed[id][own] != 0) {
        const auto refuser = refusers.find(agent.actions[own]);
        const std::string obstacle = refuser == refusers.end()
                                         ? "that would overflow"
                                         : system.agents[refuser->second].name + " is not";
        deeds.push_back({name, fmt::format("is ready for {}, but {}", agent.actions[own], obstacle),
                         agent.location});
      }
    }
  }
  if (deeds.empty() && !interleaves) {
    deeds.push_back({.text = "every step that the protocols allow would overflow"});
  }
  return deeds;
}

}  // namespace

SystemNarrator make_narrator(const Symbols& symbols, const System& system) {
  return {.step = [&](const Firing& firing) { return tell_step(symbols, system, firing); },
          .stop = [&](const Valuation& state) { return tell_stop(symbols, system, state); }};
}

}  // namespace doxa::ispl
