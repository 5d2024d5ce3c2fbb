#pragma once

#include <functional>
#include <vector>

#include "doxa/model/system/encoding.hpp"

namespace doxa {

/// Builds a condition in the encoding that it is given.
using ConditionMaker = std::function<Bit(Encoding&)>;

/// A proof that no state is reachable that meets `target`: a conjunction of clauses over the bits
/// of state variables that holds initially, is kept by every step, and excludes the target.
struct InductiveInvariant {
  struct Literal {
    VariableId variable = 0;
    std::uint32_t bit = 0;
    bool value = true;
  };

  std::vector<std::vector<Literal>> clauses;
  ConditionMaker target;
};

}  // namespace doxa
