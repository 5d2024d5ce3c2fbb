#pragma once

#include "doxa/lang/bdi/system/society.hpp"

namespace doxa::bdi {

/// The atoms B, G, I, D, ItD, P and Fact, for PSL and for doxa's own formulas.
class AgentVocabulary final : public Vocabulary {
 public:
  explicit AgentVocabulary(Society& society);

  void extend_scanner(ScannerRules& rules) const override;
  std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& diagnostics) override;
  std::string atom_hint() const override {
    return "atoms look like B(agent, belief), and there are also G, I, D, ItD, P and Fact";
  }
  AgentId agent(const Token& name) override;
  std::vector<AgentId> group(const Token& name) override;

 private:
  std::span<const AgentId> addressees(const Token& name) const;
  Term parse_pattern(TokenCursor& cursor) const;
  void warn_of_strange_names(Term pattern, const Location& where, Diagnostics& diagnostics);

  Society& society_;
  std::size_t own_terms_ = 0;  ///< The terms below this number were there before any property.
  std::size_t suggestions_ = 0;
};

}  // namespace doxa::bdi
