#pragma once

#include <optional>

#include "doxa/engine/explicit/reduce/recoded_space.hpp"

namespace doxa::explicit_engine {

/// `space` with each state compressed, without loss, to two words. Nothing if its states are too
/// short for that to pay.
std::optional<RecodedSpace> compress(const StateSpace& space);

}  // namespace doxa::explicit_engine
