#pragma once

// What the languages share to give a loop of tail calls finitely many states. The frames that such
// a loop leaves behind are folded into a set, and a step that needs more than the set is cut off.

#include <string>
#include <string_view>

#include "doxa/lang/bdi/agent.hpp"
#include "doxa/lang/bdi/terms/fault.hpp"

namespace doxa::bdi {

inline constexpr const char* whole_stacks_flag = "--whole-stacks";

/// Orders the frames of such a set. It ignores the names of agents, so that renaming those in a
/// state leaves the set in order.
std::string folding_order(Term event, const Context& context);

/// "AGENT WHAT, after more tail calls than doxa counts"
Fault needs_whole_stack(std::string_view what, const Context& context);

}  // namespace doxa::bdi
