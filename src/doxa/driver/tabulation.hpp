#pragma once

#include <optional>

#include "doxa/base/budget.hpp"
#include "doxa/model/model.hpp"

namespace doxa {

/// The subject's state graph, written out as a System whose variable is the state's number. That
/// lets the symbolic engines check a language that has no symbolic view. Its states are not the
/// subject's, so its evidence is of no use. Nothing if the model has a fault or a cutoff. Throws
/// Stopped if the graph is too large.
std::optional<Subject> tabulate(const Subject& subject, Budget& budget);

}  // namespace doxa
