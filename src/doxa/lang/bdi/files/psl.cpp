#include "doxa/lang/bdi/files/psl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "doxa/base/limits.hpp"
#include "doxa/lang/bdi/files/properties_file.hpp"
#include "doxa/logic/agents/quantifiers.hpp"

namespace doxa::bdi {
namespace {

struct PslEntry {
  Location key;
  Location formula;
};

/// Whether a block comment is open after `line`.
bool ends_in_comment(std::string_view line, bool in_comment) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view rest = line.substr(i);
    if (rest.starts_with(in_comment ? "*/" : "/*")) {
      in_comment = !in_comment;
      ++i;
    } else if (!in_comment && (rest.starts_with("//") || rest[0] == '#')) {
      break;
    } else if (!in_comment && rest[0] == '"') {
      i = std::min(line.find('"', i + 1), line.size());
    }
  }
  return in_comment;
}

ScannerRules psl_scanner_rules(const Vocabulary& vocabulary) {
  ScannerRules rules{.symbols = {"&", "||", "->", "<>", "~", "(", ")", "[", "]", ",", ".", "{", "}",
                                 "=", "!=", "<", "<=", ">=", ">"},
                     .line_comments = {"//", "#"},
                     .block_comments = true};
  vocabulary.extend_scanner(rules);
  return rules;
}

std::vector<PslEntry> split_entries(const Source& source, const ScannerRules& rules,
                                    Diagnostics& diagnostics) {
  std::vector<PslEntry> entries;
  Location preamble = source.at(0, source.text().size());
  bool in_comment = false;
  for (std::uint32_t number = 1; number <= source.line_count(); ++number) {
    const Location line = source.line(number);
    const std::size_t colon = line.text().find_first_of(":(\"#/");
    if (!in_comment && colon != std::string_view::npos && line.text()[colon] == ':') {
      Location& open = entries.empty() ? preamble : entries.back().formula;
      open.length = line.offset - open.offset;
      const std::size_t start = line.offset + colon + 1;
      entries.push_back(
          {trimmed(source.at(line.offset, colon)), source.at(start, source.text().size() - start)});
    }
    in_comment = ends_in_comment(line.text(), in_comment);
  }
  const Token stray = tokenize(preamble, rules, diagnostics).front();
  if (stray.kind != TokenKind::End) {
    diagnostics.error(Diag::Syntax, stray.location, "this property has no key",
                      "write it as '1: formula'");
  }
  return entries;
}

/// From the loosest to the tightest. All group to the left.
constexpr std::pair<std::string_view, Op> psl_infixes[] = {
    {"U", Op::Until}, {"R", Op::Release}, {"->", Op::Implies}, {"&", Op::And}, {"||", Op::Or}};

class PslParser {
 public:
  PslParser(const std::vector<Token>& tokens, Vocabulary& vocabulary, Diagnostics& diagnostics)
      : tokens_(with_ranges_cut_off(tokens)),
        vocabulary_(vocabulary),
        diagnostics_(diagnostics),
        agents_(tokens_, vocabulary) {}

  Formula whole() {
    Formula formula = infix(0);
    if (tokens_.at(")")) {
      throw InputError(Diag::Syntax, tokens_.peek().location, "this ')' closes no bracket",
                       "remove it, or add the missing '('; AJPF ignores the rest of the property");
    }
    if (!tokens_.at_end()) {
      tokens_.fail_expected("U, R, ->, &, || or the end of the property");
    }
    return formula;
  }

 private:
  /// Reads operands joined by the operators from `loosest` on.
  Formula infix(std::size_t loosest) {
    bare_or_ = {};
    Formula left = prefixed();
    for (std::size_t level = std::size(psl_infixes); level-- > loosest;) {
      const auto& [spelling, op] = psl_infixes[level];
      std::vector<Formula> operands = {left};
      while (tokens_.accept(spelling)) {
        const Location sign = tokens_.previous().location;
        warn_of_or_inside(op);
        operands.push_back(infix(level + 1));
        warn_of_or_inside(op);
        bare_or_ = op == Op::Or ? sign : Location();
        if (op != Op::And && op != Op::Or) {
          operands = {checked(Formula::make(op, operands))};
        }
      }
      left = operands.size() == 1 ? operands[0] : checked(Formula::make(op, std::move(operands)));
    }
    return left;
  }

  void warn_of_or_inside(Op op) {
    if (op == Op::And && bare_or_.source != nullptr) {
      diagnostics_.warning(Diag::Suspicious, bare_or_,
                           "in PSL, || binds tighter than &: 'a || b & c' is '(a || b) & c'",
                           "add brackets to say which you mean");
    }
  }

  Formula checked(Formula formula) const {
    check_nesting(formula.depth(), tokens_.previous().location);
    return formula;
  }

  Formula prefixed() {
    const TokenCursor::Nested nested(tokens_);
    if (std::optional<Formula> atom = vocabulary_.parse_atom(tokens_, diagnostics_)) {
      return *atom;
    }
    if (std::optional<Formula> general = agents_.read([&] { return infix(0); })) {
      bare_or_ = {};
      return *general;
    }
    if (tokens_.accept("[")) {
      tokens_.expect("]", "to make the operator []");
      return unary(Op::Globally, prefixed());
    }
    if (tokens_.accept("A")) {
      return unary(Op::Globally, prefixed());
    }
    if (tokens_.accept("<>") || tokens_.accept("E")) {
      return unary(Op::Finally, prefixed());
    }
    if (tokens_.accept("~")) {
      return unary(Op::Not, prefixed());
    }
    if (tokens_.at("T") || tokens_.at("F")) {
      return Formula::constant(tokens_.next().is("T"));
    }
    if (!tokens_.accept("(")) {
      tokens_.fail_expected("a property", vocabulary_.atom_hint());
    }
    const Location opening = tokens_.previous().location;
    Formula inner = infix(0);
    if (tokens_.at_end()) {
      throw InputError(Diag::Syntax, opening, "this '(' is never closed", "add the missing ')'");
    }
    tokens_.expect(")");
    bare_or_ = {};
    return inner;
  }

  TokenCursor tokens_;
  Vocabulary& vocabulary_;
  Diagnostics& diagnostics_;
  AgentQuantifiers agents_;
  Location bare_or_;  ///< Of the || at the top of what was read last, outside any bracket.
};

/// The formula on one line, without its comments.
std::string spelling_of(const std::vector<Token>& tokens) {
  std::string text;
  for (std::size_t i = 0; tokens[i].kind != TokenKind::End; ++i) {
    text += i == 0 || tokens[i - 1].touches(tokens[i]) ? "" : " ";
    text += tokens[i].text;
  }
  return text;
}

Property parse_entry(const PslEntry& entry, const ScannerRules& rules, Vocabulary& vocabulary,
                     Diagnostics& diagnostics) {
  if (entry.key.length == 0) {
    throw InputError(Diag::Syntax, entry.key, "this property has no key",
                     "write it as '1: formula'");
  }
  entry.key.require_utf8();
  const std::vector<Token> tokens = tokenize(entry.formula, rules, diagnostics);
  Property property{
      .name = std::string(entry.key.text()), .text = spelling_of(tokens), .location = entry.key};
  property.formula = as_state_formula(PslParser(tokens, vocabulary, diagnostics).whole());
  // Atoms with variables are found again by the place of their property.
  if (AgentRanges* ranges = AgentRanges::of(vocabulary);
      ranges != nullptr && !ranges->schemas_in(entry.formula).empty()) {
    property.location = entry.key.through(tokens[tokens.size() - 2].location);
  }
  return property;
}

}  // namespace

std::vector<Property> read_psl(const Source& source, const std::vector<std::string>& wanted,
                               Vocabulary& vocabulary, Diagnostics& diagnostics) {
  const ScannerRules rules = psl_scanner_rules(vocabulary);
  std::vector<Property> properties;
  std::set<std::string_view> keys;
  // What is not asked for may be about another system, or be broken.
  Diagnostics ignored;
  std::vector<PslEntry> entries =
      split_entries(source, rules, wanted.empty() ? diagnostics : ignored);
  const std::set<std::string_view> wanted_keys(wanted.begin(), wanted.end());
  const auto is_wanted = [&](const PslEntry& entry) {
    return wanted_keys.contains(entry.key.text());
  };
  if (std::ranges::any_of(entries, is_wanted)) {
    std::erase_if(entries, std::not_fn(is_wanted));
  }
  for (const PslEntry& entry : entries) {
    Diagnostics& found = wanted.empty() || is_wanted(entry) ? diagnostics : ignored;
    if (!keys.insert(entry.key.text()).second) {
      found.warning(Diag::Duplicate, entry.key,
                    fmt::format("an earlier property also has the key '{}'", entry.key.text()));
    }
    try {
      properties.push_back(parse_entry(entry, rules, vocabulary, found));
    } catch (const InputError& error) {
      found.add(error.diagnostic());
    }
  }
  return properties;
}

Property read_psl_entry(const Source& source, const Location& key, Vocabulary& vocabulary,
                        Diagnostics& diagnostics) {
  const ScannerRules rules = psl_scanner_rules(vocabulary);
  Diagnostics ignored;
  const std::vector<PslEntry> entries = split_entries(source, rules, ignored);
  const auto found = std::find_if(entries.rbegin(), entries.rend(), [&](const PslEntry& entry) {
    return entry.key.text() == key.text();
  });
  if (found == entries.rend()) {
    throw InputError(
        Diag::UnknownName, key,
        fmt::format("{} has no property with the key '{}'", source.name(), key.text()));
  }
  return parse_entry(*found, rules, vocabulary, diagnostics);
}

}  // namespace doxa::bdi
