#include "doxa/lang/labs/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "doxa/base/lookahead.hpp"
#include "doxa/lang/labs/syntax/checks.hpp"

namespace doxa::labs {
namespace {

bool starts_atom(const TokenCursor& cursor) {
  const Token& token = cursor.peek();
  if (token.is("(")) {
    // Any other bracket belongs to the logic.
    return continues_comparison(cursor.peek(past_bracket(cursor)));
  }
  if (token.kind == TokenKind::Name) {
    return !is_type_name(token) && !token.is("and") && !token.is("or");
  }
  return token.kind == TokenKind::Number || token.is("-") || token.is("$");
}

std::string_view unquoted(const Token& name) {
  return name.kind == TokenKind::String ? name.text.substr(1, name.text.size() - 2) : name.text;
}

}  // namespace

void PredicateVocabulary::extend_scanner(ScannerRules& rules) const {
  std::ranges::move(term_symbols(), std::back_inserter(rules.symbols));
}

std::optional<Formula> PredicateVocabulary::parse_atom(TokenCursor& cursor,
                                                       Diagnostics& diagnostics) {
  if (!starts_atom(cursor)) {
    return std::nullopt;
  }
  const Term term = TermParser(cursor, externs_, diagnostics, Context::Property).formula_atom();
  Diagnostics found;
  check_predicate(program_, term, found);
  if (found.has_errors()) {
    throw InputError(found.all()[0].kind, term.location, found.all()[0].message,
                     found.all()[0].hint);
  }
  return predicates_.atom(term);
}

AgentId PredicateVocabulary::agent(const Token& name) {
  const std::string_view text = unquoted(name);
  // Any tail of digits may be the id, since a type's own name may end in digits too.
  for (std::size_t start = text.find_last_not_of("0123456789") + 1; start < text.size(); ++start) {
    AgentId id = 0;
    if (std::from_chars(&text[start], text.end(), id).ec == std::errc() &&
        id < program_.agent_count() &&
        (text == std::to_string(id) || text == program_.agent_name(id) ||
         text == fmt::format("{}{}", program_.species_of(id).name, id))) {
      return id;
    }
  }
  if (const Species* species = program_.find_species(text); species && species->count == 1) {
    return species->first;
  }
  const std::string hint =
      program_.agent_count() == 0
          ? ""
          : fmt::format("name one agent by its id, as in 0 or {}0", program_.species_of(0).name);
  throw InputError(Diag::UnknownName, name.location,
                   fmt::format("this model has no agent called '{}'", text), hint);
}

std::vector<AgentId> PredicateVocabulary::group(const Token& name) {
  const Species* species = program_.find_species(unquoted(name));
  if (species == nullptr || species->count == 0) {
    return {agent(name)};
  }
  std::vector<AgentId> agents(species->count);
  std::iota(agents.begin(), agents.end(), species->first);
  return agents;
}

}  // namespace doxa::labs
