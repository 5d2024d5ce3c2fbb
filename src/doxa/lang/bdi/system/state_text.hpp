#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/lang/bdi/system/multi_agent_system.hpp"

namespace doxa::bdi {

/// A global state in the user's names.
/// Leaves out the agents that are the same in `other`, if there is one.
std::vector<Fact> describe_state(const MultiAgentSystem& mas, const Word* state,
                                 const Word* other = nullptr);

/// A global state as one term in its portable spelling, and back.
std::string save_state(const MultiAgentSystem& mas, const Word* state);
std::optional<State> load_state(const MultiAgentSystem& mas, std::string_view text);
/// The world, the latest action, and the beliefs and goals.
std::optional<std::vector<Fact>> outline_state(const MultiAgentSystem& mas, std::string_view text);

}  // namespace doxa::bdi
