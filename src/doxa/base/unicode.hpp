#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace doxa {

/// `bytes` with U+FFFD in place of whatever is not UTF-8.
std::string to_utf8(std::string_view bytes);

/// The bytes in the character that starts `text`.
std::size_t character_length(std::string_view text);

/// The bytes in the white-space character that starts `text`, or 0 if there is none. No-break and
/// zero-width spaces count, since text that is pasted from a PDF or a web page brings them.
std::size_t space_length(std::string_view text);

std::uint32_t count_characters(std::string_view utf8);

}  // namespace doxa
