#pragma once

#include <unordered_map>

#include "doxa/lang/ispl/symbols.hpp"
#include "doxa/logic/vocabulary.hpp"

namespace doxa::ispl {

/// The atoms, agents and groups of a file, for its own formulas and for those in doxa's syntax.
/// An atom enters the system when a formula first uses it.
class IsplVocabulary final : public Vocabulary {
 public:
  IsplVocabulary(const Symbols& symbols, System& system) : symbols_(symbols), system_(system) {}

  void extend_scanner(ScannerRules& rules) const override;
  std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& diagnostics) override;
  AgentId agent(const Token& name) override { return symbols_.agent(name); }
  /// In doxa's syntax an agent stands for the group of itself alone.
  std::vector<AgentId> group(const Token& name) override;
  Formula green(AgentId agent) override { return colour(agent, false); }

  /// One of the Evaluation section.
  Formula named_atom(const Token& name);
  Formula colour(AgentId agent, bool is_red);

 private:
  Formula parse_comparison(TokenCursor& cursor);
  Formula atom(Expr value, std::string text);

  const Symbols& symbols_;
  System& system_;
  std::unordered_map<std::string, AtomId> atoms_;
};

}  // namespace doxa::ispl
