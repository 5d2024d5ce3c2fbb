#pragma once

#include "doxa/lang/bdi/system/impossible_atoms.hpp"

namespace doxa::bdi {

/// The atoms B, G, I, D, ItD, P and Fact, for PSL and for doxa's own formulas.
class AgentVocabulary final : public Vocabulary {
 public:
  explicit AgentVocabulary(MultiAgentSystem& mas) : mas_(mas), impossible_(mas) {}

  void extend_scanner(ScannerRules& rules) const override;
  std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& diagnostics) override;
  std::string atom_hint() const override {
    return "atoms look like B(agent, belief), and there are also G, I, D, ItD, P and Fact";
  }
  std::optional<std::string> hint_if_impossible(AtomId atom) override;
  AgentId agent(const Token& name) override;
  std::vector<AgentId> group(const Token& name) override;

 private:
  std::span<const AgentId> addressees(const Token& name) const;
  Term parse_pattern(TokenCursor& cursor) const;

  MultiAgentSystem& mas_;
  ImpossibleAtoms impossible_;
  std::unordered_map<AtomId, std::optional<std::string>> hints_;
};

}  // namespace doxa::bdi
