#include "doxa/lang/bdi/environment/lint.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::env {

void warn_of_idle_tests(const Script& script, const EffectReader& reader, const Terms& terms,
                        Diagnostics& diagnostics) {
  std::vector<Term> made = script.facts;
  append_all(made, reader.added);
  for (const InputClause& input : script.inputs) {
    append_all(made, input.items);
  }
  std::set<std::string> signatures;
  for (const Term fact : made) {
    if (terms.is_variable(fact)) {
      return;  // It may stand for any fact.
    }
    signatures.insert(signature_of(terms, fact));
  }
  const std::vector<std::string> known_signatures(signatures.begin(), signatures.end());

  constexpr std::size_t most_warnings = 50;
  std::size_t warnings = 0;
  for (const auto& [test, where] : reader.tested) {
    const std::string signature = signature_of(terms, test);
    const auto defines = [&](const Rule& rule) {
      return signature_of(terms, rule.head) == signature;
    };
    // Once it is among the signatures, neither the search nor the warning is repeated.
    if (is_plain_literal(terms, test) && signatures.insert(signature).second &&
        std::ranges::none_of(script.rules.named(terms.name(test)), defines) &&
        ++warnings <= most_warnings) {
      diagnostics.warning(Diag::UnknownName, where,
                          fmt::format("nothing in the environment makes {} true", signature),
                          did_you_mean(signature, known_signatures));
    }
  }
}

void report_bare_parameters(TokenCursor& tokens, const std::set<std::string>& parameters,
                            Diagnostics& diagnostics) {
  const auto is_order = [](const Token& token) {
    return token.is("<") || token.is("<=") || token.is(">") || token.is(">=");
  };
  bool follows_order = false;
  for (tokens.rewind(0); !tokens.at_end();) {
    const bool is_declaration = tokens.accept("parameter");
    const Token& token = tokens.next();
    if (!is_declaration && parameters.contains(std::string(token.text)) && !tokens.at("(")) {
      std::string message =
          fmt::format("this is the name '{}', and not the value of that parameter", token.text);
      std::string hint =
          fmt::format("get the value with the condition {}(N), and write N here", token.text);
      // Every number is less than a name, so a bound that is written so would bound nothing.
      if (follows_order || is_order(tokens.peek())) {
        diagnostics.error(Diag::Type, token.location, std::move(message), std::move(hint));
      } else {
        diagnostics.warning(Diag::Suspicious, token.location, std::move(message), std::move(hint));
      }
    }
    follows_order = is_order(token);
  }
}

}  // namespace doxa::bdi::env
