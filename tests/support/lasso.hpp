#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "doxa/logic/formula.hpp"

namespace doxa {

/// The value of a state formula at a position of a run, or nothing if it is not known. It is asked
/// about the maximal state subformulas of a path formula, at most once for each position.
using StateValue =
    std::function<std::optional<bool>(const Formula& state_formula, std::size_t position)>;

/// The value of `path_formula` on the run of `length` positions whose last is followed by `loop`
/// for ever. Nothing if it hangs on a value that is not known. Takes linear time.
std::optional<bool> evaluate_on_lasso(const Formula& path_formula, std::size_t length,
                                      std::size_t loop, const StateValue& value);

/// The value that `path_formula` has on every infinite run that opens with these `length`
/// positions. Nothing if it depends on the rest, and also where only reasoning shows that it does
/// not, as for `X p | X !p`.
std::optional<bool> evaluate_on_prefix(const Formula& path_formula, std::size_t length,
                                       const StateValue& value);

/// The value at each position of a lasso or, without a `loop`, of a prefix.
std::vector<std::optional<bool>> evaluate_along(const Formula& path_formula, std::size_t length,
                                                std::optional<std::size_t> loop,
                                                const StateValue& value);

}  // namespace doxa
