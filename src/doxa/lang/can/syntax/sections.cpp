// Headers look like comments, and two dialects place them differently. Whatever CAN-Verify accepts
// keeps its meaning here: a loose spelling is a header only if the file has no exact header of that
// kind, and a header describes the line that it trails only where CAN-Verify would refuse the file.

#include "doxa/lang/can/syntax/sections.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <string>

namespace doxa::can {
namespace {

struct Header {
  Section::Kind kind = Section::Kind::None;
  bool exact = false;
};

char lower(char c) {
  return static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
}

/// The comment's words in lower case and in the singular, with one space after each.
std::string loose_words(std::string_view comment) {
  std::string words;
  for (const char c : std::string(comment) + ' ') {
    if (std::string_view(" \t/:.-=*_").find(c) == std::string_view::npos) {
      words += lower(c);
    } else if (words.ends_with('s')) {
      words.back() = ' ';
    } else if (!words.empty() && words.back() != ' ') {
      words += ' ';
    }
  }
  return words;
}

bool is_exact_header(std::string_view comment) {
  static constexpr std::string_view spellings[] = {"// initial belief bases",
                                                   "// belief bases",
                                                   "// external events",
                                                   "// external event",
                                                   "// events",
                                                   "// event",
                                                   "// plan",
                                                   "// plans",
                                                   "// plan library",
                                                   "// action",
                                                   "// actions",
                                                   "// actions description"};
  std::string text(comment.substr(0, comment.find_last_not_of(" \t") + 1));
  for (std::size_t i = 1; i < text.size(); ++i) {
    text[i] = text[i - 1] == ' ' ? lower(text[i]) : text[i];
  }
  return std::ranges::find(spellings, text) != std::end(spellings);
}

Header header_of(const Token& token) {
  using enum Section::Kind;
  static constexpr std::pair<std::string_view, Section::Kind> titles[] = {
      {"initial belief base ", Beliefs},
      {"belief base ", Beliefs},
      {"initial belief ", Beliefs},
      {"belief ", Beliefs},
      {"external event ", Events},
      {"event ", Events},
      {"plan ", Plans},
      {"plan library ", Plans},
      {"action ", Actions},
      {"action description ", Actions},
      {"environment update ", Environment}};
  if (token.kind != TokenKind::Comment) {
    return {};
  }
  const std::string words = loose_words(token.text);
  for (const auto& [title, kind] : titles) {
    if (words == title) {
      return {kind, is_exact_header(token.text)};
    }
  }
  return {};
}

/// The file's tokens, in which every comment that is left is a header.
std::vector<Token> tokens_and_headers(const Source& source, Diagnostics& diagnostics) {
  ScannerRules rules;
  rules.symbols = {".", ",", ":", ";",  "<-", "<",  ">", "{", "}", "(", ")",
                   "[", "]", "&", "&&", "|",  "||", "!", "~", "+", "/", "?"};
  rules.line_comments = {"//"};
  rules.keep_line_comments = true;
  rules.name = match_name;
  rules.number = [](std::string_view) -> std::size_t { return 0; };  // A name may be all digits.
  std::vector<Token> tokens = tokenize(source, rules, diagnostics);

  std::set<Section::Kind> spelt_exactly;
  for (const Token& token : tokens) {
    if (const Header header = header_of(token); header.exact) {
      spelt_exactly.insert(header.kind);
    }
  }
  std::erase_if(tokens, [&](const Token& token) {
    const Header header = header_of(token);
    const bool is_header = header.exact || (header.kind != Section::Kind::None &&
                                            !spelt_exactly.contains(header.kind));
    return token.kind == TokenKind::Comment && !is_header;
  });
  return tokens;
}

/// Moves the tokens on line `line` from the end of `from` to `to`.
void move_line(std::uint32_t line, std::vector<Token>& from, std::vector<Token>& to) {
  auto start = from.end();
  while (start != from.begin() && std::prev(start)->location.line() == line) {
    --start;
  }
  to.assign(start, from.end());
  from.erase(start, from.end());
}

}  // namespace

std::size_t match_name(std::string_view rest) {
  const auto in_name = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-';
  };
  return std::ranges::find_if_not(rest, in_name) - rest.begin();
}

std::vector<Section> split_sections(const Source& source, Diagnostics& diagnostics) {
  const std::vector<Token> tokens = tokens_and_headers(source, diagnostics);
  std::vector<Section> sections(1);
  bool headers_trail = false;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].kind != TokenKind::Comment) {
      sections.back().tokens.push_back(tokens[i]);
      continue;
    }
    Section next{header_of(tokens[i]).kind, {}};
    std::vector<Token>& before = sections.back().tokens;
    const std::uint32_t line = tokens[i].location.line();
    const bool ends_a_line = !before.empty() && before.back().location.line() == line;
    const bool heads_nothing =
        tokens[i + 1].kind == TokenKind::Comment || tokens[i + 1].kind == TokenKind::End;
    if (ends_a_line && sections.size() == 1) {
      headers_trail = true;
      next.tokens.swap(before);
    } else if (ends_a_line && next.kind == sections.back().kind) {
      continue;
    } else if (ends_a_line && (headers_trail || heads_nothing)) {
      move_line(line, before, next.tokens);
    }
    sections.push_back(std::move(next));
  }

  std::erase_if(sections, [](const Section& section) { return section.tokens.empty(); });
  for (Section& section : sections) {
    const Location last = section.tokens.back().location;
    section.tokens.push_back({TokenKind::End, {}, source.at(last.offset + last.length)});
  }
  return sections;
}

}  // namespace doxa::can
