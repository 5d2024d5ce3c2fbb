#pragma once

#include "doxa/base/scanner.hpp"

namespace doxa::ispl {

std::vector<Token> scan(const Source& source, Diagnostics& diagnostics);

/// True for a name that is not a reserved word.
bool is_name(const Token& token);
const Token& expect_name(TokenCursor& cursor, std::string_view what);
/// A name, or "Environment".
const Token& expect_agent(TokenCursor& cursor);
/// Digits, with an optional minus sign.
std::int64_t expect_signed(TokenCursor& cursor, std::string_view what);

}  // namespace doxa::ispl
