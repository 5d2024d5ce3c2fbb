#include "doxa/engine/sat/engine.hpp"

namespace doxa::sat_engine {

std::vector<Engine> engines() {
  return {{.name = "bmc-sat", .symbolic = true, .check = check_bounded},
          {.name = "ic3", .symbolic = true, .check = check_invariants}};
}

}  // namespace doxa::sat_engine
