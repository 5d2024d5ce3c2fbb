#pragma once

#include <optional>

#include "doxa/logic/formula.hpp"

namespace doxa::simulate {

/// A state formula as a claim about each run: the formula is false exactly if some run breaks it.
struct RunReading {
  Formula path;  ///< A path formula over first-order ones.
  /// The run must go on for ever to count, as in LTL. For CTL a prefix that breaks it is enough.
  bool needs_endless_run = false;
};

/// Nothing if no single run can show that `formula` is false, as for `EF p` or `K(a, p)`.
std::optional<RunReading> read_on_runs(const Formula& formula);

/// Whether the only state formulas in `path_formula` are first-order.
bool is_linear(const Formula& path_formula);

}  // namespace doxa::simulate
