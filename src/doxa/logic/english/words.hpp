#pragma once

#include <functional>

#include "doxa/logic/agents/quantifiers.hpp"
#include "doxa/logic/formula_tokens.hpp"

namespace doxa::english {

/// The most steps that a sentence may count outside a probability: each one nests the formula.
inline constexpr std::uint64_t most_counted_steps = 300;

/// The words that open a FRETish condition.
inline constexpr std::string_view qualifiers = "upon|when|whenever|if|where|unless";

/// The tokens of a sentence, and the parts that all of its forms share. In a *phrase*, words are
/// separated by spaces, `a|b` is either word, and `a?` may be left out. Letter case is free.
class Words : public FormulaTokens {
 public:
  Words(const Location& text, Vocabulary& vocabulary, Diagnostics& diagnostics)
      : FormulaTokens(text, vocabulary),
        vocabulary_(vocabulary),
        diagnostics_(diagnostics),
        agents_(*this, vocabulary) {}

  /// Moves past the phrase, or not at all.
  bool take(std::string_view phrase);
  bool sees(std::string_view phrase);
  void require(std::string_view phrase);
  /// Whether the word is anywhere in the sentence.
  bool mentions(std::string_view word);

  /// A claim about one state: atoms, knowledge and connectives.
  Formula condition();
  /// The same, but as in FRETish a final "is false" denies all of `a | b`, and not only `b`.
  Formula fretish_condition();
  /// "for every x," or "for some x,", and then what `body` reads. Nothing if neither stands here.
  std::optional<Formula> quantification(const std::function<Formula()>& body);
  /// A number of steps, without its unit.
  std::uint64_t count(std::uint64_t most = most_counted_steps);
  Vocabulary& vocabulary() { return vocabulary_; }

  /// The conditions that set off an obligation, in the forms where the formula does not show it.
  std::vector<Formula> triggers;

 private:
  bool take_connective(std::string_view word);
  Formula implication();
  Formula alternatives();
  Formula joint_claims();
  Formula literal();
  std::optional<Formula> knowledge();
  std::optional<Formula> named_atom();
  Formula fact();

  Vocabulary& vocabulary_;
  Diagnostics& diagnostics_;
  AgentQuantifiers agents_;
  /// The position of an "is false" that belongs to no literal.
  std::optional<std::size_t> final_denial_;
};

bool is_word(const Token& token, std::string_view lower_case_word);

}  // namespace doxa::english
