#pragma once

#include <span>
#include <string>
#include <string_view>

namespace doxa::fuzz {

/// One reader of text. It runs in the project's root, since it finds its other files in examples/.
struct Target {
  std::string_view name;
  /// Returns whether the bytes were accepted. Anything that it throws is a fault of doxa.
  bool (*read)(const std::string& bytes);
};

std::span<const Target> targets();
/// Throws std::invalid_argument if there is none.
const Target& target_named(std::string_view name);

}  // namespace doxa::fuzz
