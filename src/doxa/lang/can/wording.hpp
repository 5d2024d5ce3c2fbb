#pragma once

#include <string>
#include <vector>

#include "doxa/lang/can/agent.hpp"
#include "doxa/model/story.hpp"

/// Programs, states and steps in the user's own names. A long text is cut short with "...".
namespace doxa::can {

std::string plan_text(const Program& program, const Plan& plan);

/// The facts of `state`. With `other`, the state before or after a step, it leaves out the beliefs
/// that they share, and the intentions, which the step's story tells.
std::vector<Fact> facts_of(const Layout& layout, const Word* state, const Word* other = nullptr);

/// With `whole_choice`, what is up to chance or the environment is left open.
StepStory story_of(const Layout& layout, const Transition& move, bool whole_choice);

}  // namespace doxa::can
