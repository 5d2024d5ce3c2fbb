#pragma once

#include "doxa/model/engine.hpp"

namespace doxa {

/// The check has its own encoding and solver, and reads the transitions as relations straight from
/// the System: it shares neither the moves, the reductions nor the learnt clauses of the prover.
bool is_proof(const InductiveInvariant& invariant, const System& system, Budget& budget);

}  // namespace doxa
