#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/base/scanner.hpp"

namespace doxa::java {

/// Every literal but true, false and null is a Number, and operators are Names. A '>' is always a
/// token by itself, since it may close type arguments. Throws InputError.
std::vector<Token> scan_java(const Location& stretch);

/// For a library's file: most methods are one String token each, with their name as its text.
std::vector<Token> scan_outline(const Source& source);

/// The full names of the classes that a file declares outside any other. The text need not be Java.
std::vector<std::string> top_level_classes(std::string_view text);

/// The length of the string, text block or character that `rest` starts with; 0 if it is not
/// closed.
std::size_t match_quoted(std::string_view rest);
bool is_identifier(const Token& token);
bool is_primitive_name(std::string_view word);

/// The text with the Unicode escapes replaced that could change how it falls into tokens, if it has
/// any. The others are left for decode_text().
std::optional<std::string> without_structural_escapes(std::string_view text);

/// The characters of a string, a text block or a character literal. Throws InputError.
std::u16string decode_text(const Location& literal);

struct Number {
  char type = 'I';  ///< 'I', 'L', 'F' or 'D'.
  std::int64_t whole = 0;
  double real = 0;
};

/// The least int and long can only be written after a minus. Throws InputError.
Number decode_number(const Location& literal, bool is_negated);

std::u16string to_utf16(std::string_view utf8);
/// Half a surrogate pair becomes '?', as when Java prints it.
std::string from_utf16(std::u16string_view characters);

}  // namespace doxa::java
