#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/model/system/interpreter/frame.hpp"
#include "doxa/model/system/system_space.hpp"

namespace doxa::interpreter {

std::vector<Fact> describe_state(const System& system, const Valuation& values);
/// The facts of `state` that do not hold in `other`.
std::vector<Fact> describe_difference(const System& system, const FrameLayout& layout,
                                      const Word* state, const Word* other);
/// The transition's label for each mover, with the inputs that were chosen.
StepStory tell_plainly(const System& system, std::size_t transition, const Valuation& inputs);

/// "Agent.name=value" for each state variable, with ";" between. Names and value names are spelt
/// out, so the text outlasts changes of layout or numbering.
std::string save_state(const System& system, const Valuation& values);
std::optional<Valuation> load_state(const System& system, std::string_view text);

}  // namespace doxa::interpreter
