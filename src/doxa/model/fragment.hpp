#pragma once

#include <string>
#include <string_view>

#include "doxa/model/engine.hpp"

namespace doxa {

/// Whether an engine for CTL*, knowledge and strategies can check a property of the task under the
/// task's fairness. If not, answers it as unknown.
bool accept_or_decline(const Task& task, std::size_t property, std::string_view engine);

}  // namespace doxa
