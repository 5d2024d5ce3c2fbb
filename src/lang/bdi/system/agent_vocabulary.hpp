#pragma once

#include "doxa/lang/bdi/system/society.hpp"

namespace doxa::bdi {

/// The atoms B, G, I, D, ItD, P and Fact, for PSL and for doxa's own formulas.
class AgentVocabulary final : public Vocabulary {
 public:
  explicit AgentVocabulary(Society& society) : society_(society) {}

  void extend_scanner(ScannerRules& rules) const override;
  std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& diagnostics) override;
  AgentId agent(const Token& name) override;
  std::vector<AgentId> group(const Token& name) override;

 private:
  std::span<const AgentId> addressees(const Token& name) const;
  Term parse_pattern(TokenCursor& cursor) const;

  Society& society_;
};

}  // namespace doxa::bdi
