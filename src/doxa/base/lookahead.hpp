#pragma once

#include <initializer_list>
#include <string_view>

#include "doxa/base/scanner.hpp"

namespace doxa {

bool is_one_of(const Token& token, std::initializer_list<std::string_view> words);

/// How far ahead lies the token after the '(' or '[' at `ahead` is closed. A parser asks this at
/// every level, so nesting past the limit throws InputError here and now.
std::size_t past_bracket(const TokenCursor& cursor, std::size_t ahead = 0);

}  // namespace doxa
