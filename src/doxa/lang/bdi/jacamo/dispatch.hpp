#pragma once

#include <string>

#include "doxa/java/syntax/tree.hpp"

namespace doxa::bdi::jacamo {

/// The methods of doxa.cartago.Reflected for a class with operations, guards, outports or init().
/// Nothing for any other.
std::string dispatch_members(const java::Node& declaration);

}  // namespace doxa::bdi::jacamo
