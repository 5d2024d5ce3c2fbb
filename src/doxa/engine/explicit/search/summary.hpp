#pragma once

#include <string>

#include "doxa/engine/explicit/search/explorer.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::explicit_engine {

/// Runs `work`, and returns the limit that ended it, if one did.
StopReason until_stopped(const std::function<void()>& work);

/// Why part of the space is unknown, in words for the user; empty if none is.
std::string explain_gaps(const Explorer& explorer, StopReason stop, const Budget& budget);

/// Gives the observer the census, and the hazards and deadlock that were met with their paths.
void report_exploration(const Explorer& explorer, StopReason stop, const Task& task);

}  // namespace doxa::explicit_engine
