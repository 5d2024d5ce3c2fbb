#pragma once

#include <string>
#include <string_view>

#include "doxa/model/engine.hpp"

namespace doxa {

/// Why an engine for CTL*, knowledge and strategies cannot check a property of the task under the
/// task's fairness. Empty if it can.
std::string objection_to_property(const Task& task, std::size_t property, std::string_view engine);

}  // namespace doxa
