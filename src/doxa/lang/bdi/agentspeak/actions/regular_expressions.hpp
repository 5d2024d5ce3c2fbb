#pragma once

#include <string>
#include <vector>

#include "doxa/lang/bdi/agentspeak/actions/call.hpp"

namespace doxa::bdi::agentspeak {

/// As Java's String.replaceAll(). Throws a Fault for an expression that the C++ library could read
/// in another way, or take long over.
std::string replaced(const Call& call, const std::string& whole, const std::string& pattern,
                     const std::string& replacement);
/// The replacement, with the group for each $n and without its backslashes.
std::string expanded(const Call& call, std::string_view replacement,
                     const std::vector<std::string>& groups);

}  // namespace doxa::bdi::agentspeak
