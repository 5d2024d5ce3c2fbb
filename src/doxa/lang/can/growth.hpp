#pragma once

#include "doxa/lang/can/layout.hpp"

namespace doxa::can {

/// What becomes of a program's recursion, from one initial state.
struct Growth {
  Word event = none;      ///< The event that nests deepest, if any is posted inside itself.
  Word max_depth = none;  ///< Where to cut the search off; none if the recursion seems to end.
  Word depth_seen = 0;    ///< No recursive event was seen to be posted inside this many plans.
};

/// Decides whether a search should cut recursion off, and where. The answer depends only on the
/// program, and a wrong one can only cost time or make a verdict unknown.
Growth analyse_growth(Layout& layout, const Layout::Words& initial, StepSink& sink);

}  // namespace doxa::can
