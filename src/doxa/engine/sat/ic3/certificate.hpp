#pragma once

#include <functional>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/model/system/encoding.hpp"

namespace doxa::sat_engine {

/// A conjunction of clauses over the bits of state variables.
struct Invariant {
  struct Literal {
    VariableId variable = 0;
    std::uint32_t bit = 0;
    bool value = true;
  };

  std::vector<std::vector<Literal>> clauses;
};

/// Builds a condition in the encoding that it is given.
using ConditionMaker = std::function<Bit(Encoding&)>;

/// Whether the invariant holds initially, is kept by every step, and excludes `target`. The check
/// has its own encoding and solver, and reads the transitions as relations straight from the
/// System: it shares neither the moves, the reductions nor the learnt clauses of the prover.
bool proves_unreachable(const Invariant& invariant, const ConditionMaker& target,
                        const System& system, Budget& budget);

}  // namespace doxa::sat_engine
