#pragma once

#include <memory>

#include "doxa/model/partitioned.hpp"
#include "doxa/model/system/interpreter/compiled_system.hpp"

namespace doxa::partition {

/// `compiled` is the code of `space`. Both must outlive the result.
std::unique_ptr<Partitioned> partition_of(const StateSpace& space,
                                          const interpreter::CompiledSystem& compiled);

}  // namespace doxa::partition
