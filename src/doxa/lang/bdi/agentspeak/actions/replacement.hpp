#pragma once

#include <string>
#include <vector>

#include "doxa/lang/bdi/agentspeak/actions/call.hpp"

namespace doxa::bdi::agentspeak {

// Both throw Misuse where Java throws.

/// As Java's String.replaceAll(). Throws a Fault for what java::natives::Pattern does not have.
std::string replaced(const std::string& whole, const std::string& pattern,
                     const std::string& replacement);
/// The replacement, with the group for each $n and without its backslashes.
std::string expanded(std::string_view replacement, const std::vector<std::string>& groups);

}  // namespace doxa::bdi::agentspeak
