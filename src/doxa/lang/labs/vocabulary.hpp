#pragma once

#include "doxa/lang/labs/predicates.hpp"
#include "doxa/lang/labs/syntax/term_parser.hpp"

namespace doxa::labs {

/// In a doxa formula, comparisons and quantified predicates are atoms. An agent is named by its id
/// or as `Bird2`, and the name of a type is the group of its agents.
class PredicateVocabulary : public Vocabulary {
 public:
  PredicateVocabulary(const Program& program, const Externs& externs, Predicates& predicates)
      : program_(program), externs_(externs), predicates_(predicates) {}

  void extend_scanner(ScannerRules& rules) const override;
  std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& diagnostics) override;
  std::string atom_hint() const override {
    return "in LAbS, write a condition such as 'x of 0 = 1' or 'forall Bird b, x of b < 3'";
  }
  std::optional<std::string> hint_if_impossible(AtomId atom) override {
    return predicates_.hint_if_impossible(atom);
  }
  AgentId agent(const Token& name) override;
  std::vector<AgentId> group(const Token& name) override;

 private:
  const Program& program_;
  const Externs& externs_;
  Predicates& predicates_;
};

}  // namespace doxa::labs
