#include "doxa/logic/agents/ranges.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa {

bool AgentRanges::is_bound(const Token& token) const {
  return token.kind == TokenKind::Name && contains(scope, token.text, &Variable::name);
}

Token AgentRanges::resolved(Token token) const {
  if (is_bound(token)) {
    token.text = std::ranges::find(scope, token.text, &Variable::name)->agent;
  }
  return token;
}

bool AgentRanges::at_variable(const TokenCursor& cursor) const {
  return is_bound(cursor.peek()) && !cursor.peek(1).is("(") && !cursor.peek(1).is("::");
}

std::string AgentRanges::text_since(std::size_t begin, TokenCursor& cursor) const {
  const std::size_t end = cursor.position();
  const Location last = cursor.previous().location;
  cursor.rewind(begin);
  const Location whole = cursor.peek().location.through(last);
  std::string text;
  std::size_t copied = 0;
  for (; cursor.position() < end; cursor.next()) {
    if (const Token& token = cursor.peek(); at_variable(cursor) && !cursor.previous().is(":")) {
      const std::size_t start = token.location.offset - whole.offset;
      text += whole.text().substr(copied, start - copied);
      text += resolved(token).text;
      copied = start + token.location.length;
    }
  }
  return text.append(whole.text().substr(copied));
}

}  // namespace doxa
