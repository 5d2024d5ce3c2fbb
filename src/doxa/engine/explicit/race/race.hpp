#pragma once

#include "doxa/engine/explicit/checker.hpp"
#include "doxa/model/partitioned.hpp"

namespace doxa::explicit_engine {

/// Answers the task by whichever plan gets there first. The census is that of one reduced search,
/// one that finished if any did.
Coverage race_plans(const Task& task, const Partitioned& partitioned, const Tuning& tuning);

}  // namespace doxa::explicit_engine
