#pragma once

#include "doxa/logic/automaton.hpp"

namespace doxa::explicit_engine {

/// Every temporal operator asks whether some run from a state is accepted by an automaton, or
/// denies that one is. This lets one search serve CTL, LTL and CTL*, and give all their evidence.
struct Quest {
  Automaton automaton;
  /// The operator is true where there is no such run.
  bool denied = false;
  /// A run that reaches Automaton::accept_all need not be able to go on for ever, as in CTL.
  bool prefix_suffices = false;
};

/// False if a run can be accepted only by reaching Automaton::accept_all.
bool accepts_cycles(const Automaton& automaton);

bool is_temporal(Op op);

/// The quest of a formula whose operator is temporal.
Quest make_quest(const Formula& formula, Budget& budget);

}  // namespace doxa::explicit_engine
