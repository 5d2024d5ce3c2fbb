#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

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
std::string joined(const std::vector<std::string>& parts, std::string_view separator);
/// "a, b and c".
std::string listed(const std::vector<std::string>& parts, std::string_view last_word = "and");
/// Appends `item`, unless it is empty or already there.
void add_once(std::vector<std::string>& items, const std::string& item);
/// "12,345". `digits` is a decimal number of any length.
std::string grouped(std::string_view digits);
/// "1 state" or "12,345 states".
std::string counted(std::string_view digits, std::string_view noun);
std::string counted(std::uint64_t count, std::string_view noun);

/// Says that `count` things are not shown.
std::string left_out(std::size_t count, std::string_view noun, const TextStyle& style);
/// Cuts the middle out of a list of many more than `most` lines, unless the style is verbose.
void abridge(std::vector<std::string>& lines, std::size_t most, std::string_view noun,
             const TextStyle& style);

}  // namespace doxa
