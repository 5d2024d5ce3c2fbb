#pragma once

#include <vector>

#include "doxa/engine/explicit/checker.hpp"
#include "doxa/model/partitioned.hpp"

namespace doxa::explicit_engine {

/// The positions of those of the property's triggers that a brief race shows to be unreachable.
/// The search that proved it may have seen neither them nor their renamed copies.
std::vector<std::size_t> find_idle_triggers(const Property& property, const Task& task,
                                            const Partitioned& partitioned, const Tuning& tuning);

}  // namespace doxa::explicit_engine
