#pragma once

// Terms hold UTF-8, while Java counts, cuts and compares strings by UTF-16 units.

#include <string>
#include <string_view>

namespace doxa::bdi {

// These throw a Fault for what is no Unicode text, such as half of a surrogate pair.
std::u16string utf16_of(std::string_view text);
std::string utf8_of(std::u16string_view units);
std::u32string code_points_of(std::string_view text);
std::string utf8_of(std::u32string_view code_points);
/// These two follow the rules that no language overrides, so that "ß" becomes "SS".
std::string upper_case(std::string_view text);
std::string lower_case(std::string_view text);

}  // namespace doxa::bdi
