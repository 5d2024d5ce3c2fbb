#pragma once

#include <vector>

#include "doxa/base/diagnostics.hpp"
#include "doxa/lang/bdi/gwendolen/program.hpp"

namespace doxa::bdi::gwendolen {

/// Warns of each goal that is posted somewhere, but that no plan's trigger matches.
void warn_of_unplanned_goals(const Program& program, Terms& terms, Diagnostics& diagnostics);
/// The actions and the receivers in the plans.
std::vector<Mention> mentions_in(const Program& program, const Terms& terms);

}  // namespace doxa::bdi::gwendolen
