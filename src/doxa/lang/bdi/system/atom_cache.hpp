#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "doxa/lang/bdi/system/turns.hpp"

namespace doxa::bdi {

/// One thread's memory of the values of atoms, each under the one word of a state that decides it.
class AtomCache {
 public:
  AtomCache(const MultiAgentSystem& mas, TurnMaker& maker)
      : mas_(mas), maker_(maker), by_config_(mas.propositions().size()) {}

  /// For any kind of atom but Served.
  Truth evaluate(const Word* state, AtomId atom);
  /// Warns of each fault that has left an atom without a value in `state`.
  void report_faults(const Word* state, StepSink& sink) const;

 private:
  struct Failure {
    AtomId atom = 0;
    Term subject = no_term;
    Hazard hazard;
  };

  /// The term that decides the atom: part of a local state, the last action, or the world.
  Term subject_of(const Word* state, const Proposition& proposition) const;
  Truth count(const Word* state, const Proposition& proposition);
  Truth value_of(const Word* state, const Formula& operand);
  Truth look_up(const Word* state, AtomId atom);
  bool decide(const Word* state, const Proposition& proposition);

  const MultiAgentSystem& mas_;
  TurnMaker& maker_;
  std::vector<std::vector<std::optional<Truth>>> by_config_;
  std::unordered_map<std::uint64_t, Truth> by_subject_;
  std::vector<Failure> failures_;
};

}  // namespace doxa::bdi
