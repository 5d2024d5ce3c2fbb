#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace doxa {

/// A file's bytes as UTF-8 without a byte-order mark. They may be UTF-8, or UTF-16 with or without
/// a mark. A byte that fits neither is read as Latin-1.
std::string to_utf8(std::string_view bytes);

/// The bytes in the well-formed UTF-8 character that starts `text`, or 0 if there is none.
std::size_t character_length(std::string_view text);

/// The bytes in the white-space character that starts `text`, or 0 if there is none. No-break and
/// zero-width spaces count, since text that is pasted from a PDF or a web page brings them.
std::size_t space_length(std::string_view text);

std::uint32_t count_characters(std::string_view utf8);

}  // namespace doxa
