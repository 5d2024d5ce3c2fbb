#pragma once

#include <vector>

#include "doxa/lang/can/layout.hpp"
#include "doxa/logic/vocabulary.hpp"

namespace doxa::can {

/// What a formula can ask of a state.
struct Atom {
  enum class Kind { Belief, NoFailure, Failure, EmptyIntention, Finished, AllDone, Served };

  Kind kind = Kind::Belief;
  Word subject = 0;  ///< The belief, or the origin that has just moved or has nothing to do.

  static Atom of(AtomId id) { return {static_cast<Kind>(id % 8), id / 8}; }
  AtomId id() const { return 8 * subject + static_cast<AtomId>(kind); }
  bool holds(const Layout& layout, const Word* state, FlagCache& cache) const;
};

/// Beliefs by name, and the labels after an "@".
class Atoms : public Vocabulary {
 public:
  explicit Atoms(const Program& program) : program_(program) {}

  void extend_scanner(ScannerRules& rules) const override;
  std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& diagnostics) override;
  std::optional<std::string> hint_if_impossible(AtomId atom) override;
  AgentId agent(const Token& name) override;

  static Formula label(Atom::Kind kind);

 private:
  Formula belief_phrase(TokenCursor& cursor) const;
  Formula known_belief(const Token& name) const;

  const Program& program_;
  std::vector<bool> can_be_believed_;  ///< Empty until it is needed.
};

}  // namespace doxa::can
