#pragma once

#include <vector>

#include "doxa/engine/bdd/machine/machine.hpp"
#include "doxa/logic/formula.hpp"

namespace doxa::bdd_engine {

/// The relation "cannot tell apart" of one knowledge operator. No diagram of it is built: the
/// states that look like a set are that set with the hidden variables quantified.
class Indistinguishability {
 public:
  struct Hop {
    Bdd state;
    std::vector<AgentId> agents;  ///< They cannot tell it from the state before.
  };

  Indistinguishability(Machine& machine, const Formula& formula);

  /// Includes every state that a chain of confusions can link to one of `states`.
  Bdd surroundings(const Bdd& states) const;
  /// Among `care`, the states that are linked to one of `existing` outside `truth`.
  Bdd doubt(const Bdd& existing, const Bdd& truth, const Bdd& care) const;
  /// A shortest chain from `state` to one of `targets`, through `existing` states.
  std::vector<Hop> chain(const Bdd& state, const Bdd& targets, const Bdd& existing) const;

 private:
  struct View {
    std::vector<AgentId> agents;
    Bdd hidden;
  };

  Machine& machine_;
  bool transitive_;
  std::vector<View> views_;
  Bdd hidden_from_some_;
};

}  // namespace doxa::bdd_engine
