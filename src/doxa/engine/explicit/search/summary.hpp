#pragma once

#include "doxa/engine/explicit/search/explorer.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::explicit_engine {

/// Runs `work`, and returns the limit that ended it, if one did.
StopReason until_stopped(const std::function<void()>& work);

/// Explores to the end and reports that, as below. Returns the limit that came first, if one did.
StopReason explore_all(Explorer& explorer, const Task& task);
void report_findings(const Task& task, bool is_complete);

/// Why part of the space is unknown, if any is.
Reason explain_gaps(const Explorer& explorer, StopReason stop, const Budget& budget);

/// The hazards and the deadlock that were met, with their paths.
std::vector<Remark> remarks_of(const Explorer& explorer);
Census census_of(const Explorer& explorer, StopReason stop, const Budget& budget);
/// Gives the observer those two.
void report_exploration(const Explorer& explorer, StopReason stop, const Task& task);

}  // namespace doxa::explicit_engine
