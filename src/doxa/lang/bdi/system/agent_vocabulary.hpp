#pragma once

#include "doxa/lang/bdi/system/impossible_atoms.hpp"
#include "doxa/logic/agents/ranges.hpp"

namespace doxa::bdi {

/// The atoms B, G, I, D, ItD, P and Fact, for PSL and for doxa's own formulas.
class AgentVocabulary final : public Vocabulary, public AgentRanges {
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

  std::vector<std::string_view> all_agents() const override;
  std::vector<std::string_view> agents_in(const Token& range) const override;
  std::optional<std::int64_t> parameter(std::string_view name) const override;
  AtomId add_count(std::vector<Formula> operands, std::size_t least) override {
    return mas_.add_count(std::move(operands), static_cast<Word>(least));
  }
  std::optional<Count> count_of(AtomId atom) const override;
  std::vector<Schema> schemas_in(const Location& text) override;

 private:
  /// The agents that were declared together under this name, or else those that have it with a
  /// number after it.
  std::vector<AgentId> copies_of(std::string_view name) const;
  std::span<const AgentId> addressees(const Token& name) const;
  Formula parse_field(TokenCursor& cursor);
  Term parse_pattern(TokenCursor& cursor) const;

  MultiAgentSystem& mas_;
  ImpossibleAtoms impossible_;
  std::unordered_map<AtomId, std::optional<std::string>> hints_;
  /// The atoms that were read under a quantifier, by where they stand.
  std::map<std::pair<const Source*, std::uint32_t>, Schema> schemas_;
};

}  // namespace doxa::bdi
