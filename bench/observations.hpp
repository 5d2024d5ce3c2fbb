#pragma once

// A step of a model in the words of differential/ProjectTraces.java.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "doxa/model/narrator.hpp"

namespace doxa {

/// For each agent, " -gone +new".
inline std::map<std::string, std::string> belief_changes(Narrator& narrator, const Word* from,
                                                         const Word* to) {
  const auto beliefs_in = [&](const Word* state) {
    std::set<Fact> beliefs;
    std::ranges::copy_if(narrator.describe(state), std::inserter(beliefs, beliefs.end()),
                         [](const Fact& fact) { return fact.group == "belief"; });
    return beliefs;
  };
  std::map<std::string, std::string> changes;
  const auto add = [&](const char* sign, const std::set<Fact>& some, const std::set<Fact>& others) {
    for (const Fact& fact : some) {
      if (!others.contains(fact)) {
        changes[fact.owner] += sign + fact.name;
      }
    }
  };
  const std::set<Fact> before = beliefs_in(from);
  const std::set<Fact> after = beliefs_in(to);
  add(" -", before, after);
  add(" +", after, before);
  return changes;
}

/// The action that a deed hands to the environment, or nothing.
inline std::string action_in(const std::string& deed) {
  for (const auto& [opening, closing] : {std::pair<std::string, std::string>("asks to do ", ""),
                                         {"tries ", " without an environment"}}) {
    if (deed.starts_with(opening) && deed.ends_with(closing)) {
      return deed.substr(opening.size(), deed.size() - opening.size() - closing.size());
    }
  }
  return {};
}

/// `from` is null at the start. A step that chooses a plan performs no deed.
inline std::vector<std::string> observations(Narrator& narrator,
                                             const std::vector<std::string>& agents,
                                             const StepStory& story, const Word* from,
                                             const Word* to) {
  const auto named = [&](const std::string& agent) {
    return agent.empty() ? agents.front() : agent;
  };
  const auto line = [&](const std::string& agent, const std::string& text) {
    return "[" + named(agent) + "] > " + text;
  };
  std::vector<std::string> lines;
  // What the environment's Java prints is not recorded, even if it opens with an agent's name.
  std::ranges::copy_if(story.output, std::back_inserter(lines), [&](const std::string& text) {
    return std::ranges::any_of(story.deeds, [&](const Deed& deed) {
      return text.starts_with("[" + named(deed.actor) + "] ");
    });
  });
  for (const Message& message : story.messages) {
    if (message.sender != "df") {
      lines.push_back(line(message.sender, "sends " + message.receiver + " " + message.content));
    }
  }
  for (const Deed& deed : story.deeds) {
    if (const std::string action = action_in(deed.text); !action.empty()) {
      lines.push_back(line(deed.actor, "does " + action));
    }
  }
  if (from != nullptr) {
    for (const auto& [agent, changes] : belief_changes(narrator, from, to)) {
      lines.push_back(line(agent, "believes" + changes));
    }
  }
  for (const Deed& deed : story.deeds) {
    if (deed.text.starts_with("takes the plan on line ")) {
      lines.push_back(
          line(deed.actor, "takes a plan on line " + std::to_string(deed.location.line())));
    } else if (deed.text.starts_with("takes a plan for ")) {
      lines.push_back(line(deed.actor, "takes a plan"));
    }
  }
  return lines;
}

}  // namespace doxa
