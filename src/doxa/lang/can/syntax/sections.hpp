#pragma once

#include <string_view>
#include <vector>

#include "doxa/base/scanner.hpp"

namespace doxa::can {

struct Section {
  enum class Kind { None, Beliefs, Events, Plans, Actions, Environment };

  Kind kind = Kind::None;     ///< None for the text before the first header.
  std::vector<Token> tokens;  ///< Closed by an End token.
};

/// A run of letters, digits, "_" and "-".
std::size_t match_name(std::string_view rest);

/// Cuts a file into the sections that its header comments mark.
std::vector<Section> split_sections(const Source& source, Diagnostics& diagnostics);

}  // namespace doxa::can
