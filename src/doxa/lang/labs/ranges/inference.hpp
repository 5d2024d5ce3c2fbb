#pragma once

#include "doxa/lang/labs/control.hpp"
#include "doxa/lang/labs/ranges/interval.hpp"

namespace doxa::labs {

/// What can be told of every run without making one.
struct Inference {
  std::vector<Control> controls;  ///< By species, without the edges that no run comes to.
  std::vector<Interval> values;   ///< By declaration: all that a cell can hold between steps.
  std::vector<bool> is_assigned;  ///< By declaration.
  std::vector<bool> has_traffic;  ///< By tuple: some step reads or writes it.
  std::vector<std::set<TupleId>> queried;  ///< By species.
};

/// With `steps`, it covers only runs of up to that many.
Inference infer(const Program& program, std::optional<Value> steps);

}  // namespace doxa::labs
