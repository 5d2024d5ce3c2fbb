#pragma once

#include <functional>

#include "doxa/logic/agents/ranges.hpp"

namespace doxa {

/// Reads `forall`, `exists`, `count` and `r != s` for a vocabulary that has AgentRanges, and writes
/// them out. One serves a whole formula or sentence, and limits what that may grow to.
class AgentQuantifiers {
 public:
  /// Reads a formula that reaches as far to the right as it can.
  using Body = std::function<Formula()>;

  AgentQuantifiers(TokenCursor& tokens, Vocabulary& vocabulary)
      : tokens_(tokens), vocabulary_(vocabulary), ranges_(AgentRanges::of(vocabulary)) {}

  bool are_offered() const { return ranges_ != nullptr; }
  Token resolved(const Token& name) const { return are_offered() ? ranges_->resolved(name) : name; }

  /// Nothing, with the cursor unmoved, if none of them starts here.
  std::optional<Formula> read(const Body& body);
  /// What follows the words "for every" or "for some".
  Formula quantified(bool is_universal, const Body& body);

 private:
  struct Declaration {
    Token variable;
    std::string range;  ///< As a count's text spells it; empty for all agents.
    std::vector<std::string_view> agents;
  };

  struct Expansion {
    std::string text;  ///< "r: robot. B(r, inside)"
    std::vector<Formula> instances;
  };

  /// Counts that are added, counts that are taken away, and a number.
  struct Sum {
    std::vector<Expansion> added;
    std::vector<Expansion> taken;
    std::int64_t number = 0;
    std::size_t longest = 0;  ///< The tokens in one instance of a count, written out.
  };

  bool at_more_variables() const;
  void read_range(std::span<Declaration> declared);
  std::vector<Declaration> declarations();
  Expansion expand(const Body& body);
  void charge(std::size_t tokens, const Location& where);

  bool at_comparison_of_agents() const;
  Formula comparison_of_agents();

  bool at_number(std::size_t ahead) const;
  bool at_sum() const;
  /// These two fail at a bracket that holds more than a sum.
  bool read_sum(Sum& sum, bool is_added, const Body& body);
  bool read_term(Sum& sum, bool is_added, const Body& body);
  std::optional<Formula> comparison_of_counts(const Body& body);
  Formula reaches(const Sum& sum, std::int64_t bound, const Location& where);

  TokenCursor& tokens_;
  Vocabulary& vocabulary_;
  AgentRanges* ranges_;
  std::size_t written_out_ = 0;  ///< In tokens.
};

/// An atom's name may hold dots, so `r: robot.B(r, done)` is scanned with a name too long.
std::vector<Token> with_ranges_cut_off(const std::vector<Token>& tokens);

}  // namespace doxa
