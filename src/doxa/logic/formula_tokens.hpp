#pragma once

#include "doxa/logic/vocabulary.hpp"

namespace doxa {

/// The tokens of a formula, and the look-ahead that tells its operators from a model's names. No
/// word is reserved: `F` is an operator only where an operand follows it.
class FormulaTokens : public TokenCursor {
 public:
  /// Throws InputError for a character that starts no token.
  FormulaTokens(const Location& text, const Vocabulary& vocabulary);

  /// How many tokens spell the two-character `symbol`, or 0. `[]`, `<>` and their like stay two
  /// tokens unless the vocabulary joins them, because its atoms may use the halves.
  std::size_t pair_length(std::string_view symbol, std::size_t ahead = 0) const;
  bool accept_pair(std::string_view symbol);

  bool starts_operand(std::size_t ahead) const;
  /// A word such as `G` or `AGEF`, with an operand after it.
  bool at_operator_letters() const;
  bool at_coalition(std::size_t ahead = 0) const;
  bool at_measure() const;
  /// `<=5` or `<5`, and then an operand.
  bool at_step_bound(std::size_t ahead = 0) const;
};

}  // namespace doxa
