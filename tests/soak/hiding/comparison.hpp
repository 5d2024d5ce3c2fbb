#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "soak/sample.hpp"

namespace doxa::soak {

using Counts = std::map<std::string, std::size_t>;

/// Lists the system state by state, and holds against that the audit, its hiding space, and reduced
/// searches of both. `conditions` are state formulas, each claimed never to hold. Returns the first
/// difference. A system of more than `most_states` is not compared.
std::optional<std::string> compare_with_listing(const Sample& sample,
                                                const std::vector<std::string>& conditions,
                                                std::size_t most_states, Counts& counts);

}  // namespace doxa::soak
