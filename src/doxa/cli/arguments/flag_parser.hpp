#pragma once

#include <string>
#include <vector>

#include "doxa/base/diagnostics.hpp"

namespace doxa {

struct FlagShape {
  std::string name;   ///< With its dashes.
  std::string alias;  ///< Another name, or nothing.
  bool takes_value = false;
};

struct GivenFlag {
  std::string name;  ///< Never the alias.
  std::string value;
};

struct ParsedWords {
  std::vector<GivenFlag> flags;  ///< In the order given.
  std::vector<std::string> operands;
  std::vector<std::string> unknown_flags;
};

/// Sorts words into flags and operands. Throws InputError.
ParsedWords parse_words(const std::vector<std::string>& words,
                        const std::vector<FlagShape>& shapes);

inline InputError usage_error(std::string message, std::string hint = {}) {
  return {Diag::Usage, {}, std::move(message), std::move(hint)};
}

}  // namespace doxa
