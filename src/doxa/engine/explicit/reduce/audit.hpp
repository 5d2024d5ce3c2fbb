#pragma once

#include <optional>
#include <string>

#include "doxa/model/partitioned.hpp"

namespace doxa::explicit_engine {

/// Checks what a partitioned space declares against what its steps do, in its first `most_states`
/// states. Returns the first declaration that is found to be false.
std::optional<std::string> audit(const StateSpace& space, const Observed& observed,
                                 std::size_t most_states);

}  // namespace doxa::explicit_engine
