#pragma once

// The native methods of the standard library. Their callers in Java have checked nulls and bounds.

#include <span>

#include "doxa/java/library.hpp"

namespace doxa::java::natives {

using Arguments = std::span<const Value>;

std::span<const Native> string_natives();
std::span<const Native> number_natives();
std::span<const Native> class_natives();
std::span<const Native> file_natives();

}  // namespace doxa::java::natives
