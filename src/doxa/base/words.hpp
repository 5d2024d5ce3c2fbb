#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace doxa {

std::string joined(const std::vector<std::string>& parts, std::string_view separator);
/// "a, b and c".
std::string listed(const std::vector<std::string>& parts, std::string_view last_word = "and");
/// " (text)", or nothing for no text.
std::string in_brackets(const std::string& text);
/// Appends `item`, unless it is empty or already there.
void add_once(std::vector<std::string>& items, const std::string& item);
/// "12,345". `digits` is a decimal number of any length.
std::string grouped(std::string_view digits);
/// "1 state" or "12,345 states".
std::string counted(std::string_view digits, std::string_view noun);
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace doxa
