#include "doxa/lang/bdi/jacamo/jcm_cursor.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/term_reader.hpp"

namespace doxa::bdi::jacamo {
namespace {

/// These open a declaration, and so end a list.
constexpr std::string_view declaration_words[] = {
    "agent", "workspace", "artifact", "organisation", "institution", "uses", "node", "debug"};

std::size_t match_jcm_name(std::string_view rest) {
  return match_name_parts(rest, match_identifier(rest), ".");
}

ScannerRules jcm_rules() {
  return {
      .symbols = {"{",           "}",          "(",        ")",         "[",        "]",
                  ":",           "::",         ",",        "-",         "*",        "/",
                  ".",           "@",          "~",        "|",         "ag-arch",  "ag-class",
                  "ag-bb-class", "focused-by", "asl-path", "java-path", "org-path", "class-path"},
      .line_comments = {"//"},
      .block_comments = true,
      .quotes = "\"",
      .escapes = true,
      .name = match_jcm_name,
      .number = match_decimal};
}

Location inside_quotes(const Location& text) {
  return text.text().starts_with('"') ? text.part(1, text.length - 2) : text;
}

}  // namespace

JcmCursor::JcmCursor(const Source& source, const LoadRequest& request)
    : request_(request), tokens_(tokenize(source, jcm_rules(), request.diagnostics)) {}

void JcmCursor::list(const std::function<void()>& read_item) {
  const auto at_key = [&] {
    return tokens_.at("}") || tokens_.at_end() || tokens_.peek(1).is(":") ||
           (contains(declaration_words, tokens_.peek().text) && !tokens_.peek(1).is("("));
  };
  do {
    read_item();
    if (!tokens_.accept(",") && !at_new_line() && !tokens_.at("}")) {
      tokens_.fail_expected("',' or the end of the line");
    }
  } while (!at_key());
}

bool JcmCursor::at_new_line() const {
  return tokens_.peek().location.line() != tokens_.previous().location.line();
}

Location JcmCursor::word(std::string_view what) {
  return tokens_.expect(TokenKind::Name, what).location;
}

bool JcmCursor::accept_key(std::string_view key) {
  if (!tokens_.accept(key)) {
    return false;
  }
  tokens_.expect(":", fmt::format("after '{}'", key));
  return true;
}

Location JcmCursor::path() {
  if (tokens_.at(TokenKind::String)) {
    return inside_quotes(tokens_.next().location);
  }
  const auto at_piece = [&] {
    return (tokens_.at(TokenKind::Name) || tokens_.at(TokenKind::Number) || tokens_.at("/") ||
            tokens_.at("-") || tokens_.at(".") || tokens_.at(":"));
  };
  if (!at_piece()) {
    tokens_.fail_expected("a path");
  }
  const Location start = tokens_.peek().location;
  std::string joined(tokens_.next().text);
  while (at_piece() && !at_new_line() &&
         (tokens_.previous().touches(tokens_.peek()) ||
          !contains(declaration_words, tokens_.peek().text))) {
    joined += tokens_.next().text;
  }
  const Location written = start.through(tokens_.previous().location);
  if (written.text() == joined) {
    return written;
  }
  request_.diagnostics.warning(Diag::Suspicious, written,
                               fmt::format("JaCaMo reads this path as '{}'", joined));
  const auto name = std::filesystem::path(start.source->name()).replace_filename("(path)");
  return request_.sources.add(name.string(), joined).at(0, joined.size());
}

Location JcmCursor::term(std::string_view what) {
  const Location start = tokens_.peek().location;
  if (!tokens_.accept("~")) {
    tokens_.accept("-");
  }
  if (!tokens_.at("[") && !tokens_.at(TokenKind::Name) && !tokens_.at(TokenKind::Number) &&
      !tokens_.at(TokenKind::String)) {
    tokens_.fail_expected(what);
  }
  for (bool more = !tokens_.at("["); more; more = tokens_.accept("::")) {
    tokens_.next();
  }
  for (int depth = 0; depth > 0 || tokens_.at("(") || tokens_.at("["); tokens_.next()) {
    if (tokens_.at_end() || tokens_.at("}")) {
      tokens_.fail_expected("a closing bracket");
    }
    depth += static_cast<int>(tokens_.at("(") || tokens_.at("[")) -
             static_cast<int>(tokens_.at(")") || tokens_.at("]"));
  }
  return start.through(tokens_.previous().location);
}

agentspeak::NamedClass JcmCursor::named_class() {
  agentspeak::NamedClass named{word("the name of a class")};
  if (tokens_.accept("(") && !tokens_.accept(")")) {
    do {
      const std::string written = parameter();
      const bool is_quoted = written.starts_with('"');
      named.arguments.push_back(is_quoted ? written.substr(1, written.size() - 2) : written);
    } while (tokens_.accept(","));
    tokens_.expect(")", "after the parameters");
  }
  return named;
}

std::string JcmCursor::parameter() {
  const TokenCursor::Nested nested(tokens_);
  const auto joined = [&](std::string_view comma, std::string_view closer) {
    std::string text = parameter();
    while (tokens_.accept(",")) {
      text += comma;
      text += parameter();
    }
    return text + std::string(tokens_.expect(closer).text);
  };
  if (tokens_.accept("[")) {
    return "[" + joined(", ", "]");
  }
  if (tokens_.at(TokenKind::Number) || tokens_.at(TokenKind::String)) {
    return std::string(tokens_.next().text);
  }
  const std::string name(word("a parameter").text());
  return tokens_.accept("(") && !tokens_.accept(")") ? name + "(" + joined(",", ")") : name;
}

}  // namespace doxa::bdi::jacamo
