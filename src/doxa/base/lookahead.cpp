#include "doxa/base/lookahead.hpp"

#include <algorithm>

#include "doxa/base/limits.hpp"

namespace doxa {

bool is_one_of(const Token& token, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return token.is(word); });
}

std::size_t past_bracket(const TokenCursor& cursor, std::size_t ahead) {
  std::size_t depth = 0;
  do {
    const Token& token = cursor.peek(ahead++);
    if (token.kind == TokenKind::End) {
      break;
    }
    const char first =
        token.kind == TokenKind::Symbol && token.text.size() == 1 ? token.text[0] : 0;
    if (first == '(' || first == '[') {
      check_nesting(++depth, token.location);
    } else if ((first == ')' || first == ']') && depth > 0) {
      --depth;
    }
  } while (depth > 0);
  return ahead;
}

}  // namespace doxa
