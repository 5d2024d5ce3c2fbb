#pragma once

#include "doxa/base/words.hpp"

namespace doxa {

struct TextStyle {
  bool colour = false;
  bool quiet = false;        ///< Only the verdicts.
  bool verbose = false;      ///< Every story, with nothing left out.
  bool deeds_only = false;   ///< Stories leave out the changes of a step that has deeds.
  bool native_form = false;  ///< Runs are told wholly in their language's own form, if it has one.
};

enum class Ink { Strong, Faint, Good, Bad, Doubt };

std::string paint(std::string_view text, Ink ink, const TextStyle& style);

/// `text` with its control characters spelled out, so that a name cannot drive the terminal.
std::string printable(std::string_view text);
/// `text`, then spaces up to `width` characters.
std::string padded(std::string_view text, std::size_t width);

/// Says that `count` things are not shown.
std::string left_out(std::size_t count, std::string_view noun, const TextStyle& style);
/// Cuts the middle out of a list of many more than `most` lines, unless the style is verbose.
void abridge(std::vector<std::string>& lines, std::size_t most, std::string_view noun,
             const TextStyle& style);

}  // namespace doxa
