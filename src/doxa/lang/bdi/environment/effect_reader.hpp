#pragma once

#include "doxa/lang/bdi/environment/script.hpp"
#include "doxa/lang/bdi/terms/query_reader.hpp"

namespace doxa::bdi::env {

/// Reads the conditions and the effects of an .env file. Conditions are those of Gwendolen's rules,
/// with more comparisons, which need no brackets, and with disjunction, count and findall.
class EffectReader final : public QueryReader {
 public:
  EffectReader(TokenCursor& tokens, Terms& terms)
      : QueryReader(tokens, terms, {.strong_negation = true, .word_operators = true}) {}

  Term test() override;
  Term comparison() override;
  /// Effects between commas. `deliver` is allowed only if `handles_letter`.
  Effects effects(bool handles_letter);
  /// `sender -> receiver : force content`, packed.
  Term letter();
  /// A name or a variable.
  Term party(std::string_view what);

  bool has_seen_weights() const { return has_seen_weights_; }

  /// The literals that conditions have tested, and that effects have added.
  std::vector<std::pair<Term, Location>> tested;
  std::vector<Term> added;

 private:
  bool at_comparison() const;
  Term aggregate();
  Effects block(bool handles_letter);
  Effect effect(bool handles_letter);
  Effect choice(bool handles_letter);
  Ratio weight();

  bool has_seen_weights_ = false;
};

/// Adds what EffectReader's conditions call.
void add_condition_rules(Terms& terms, Rules& rules);

}  // namespace doxa::bdi::env
