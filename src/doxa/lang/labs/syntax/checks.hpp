#pragma once

#include "doxa/lang/labs/program.hpp"

namespace doxa::labs {

/// Reports names that mean nothing where they stand, wrong numbers of indices, and recursion that
/// no finite automaton can follow.
void check_program(const Program& program, Diagnostics& diagnostics);
/// The same for the predicate of a property.
void check_predicate(const Program& program, const Term& predicate, Diagnostics& diagnostics);
/// Reports each recursive call that `Behavior` can reach and that is not in tail position, or that
/// comes round again before a step is taken. Every process that is called must be defined.
void check_recursion(const Program& program, const Species& species, Diagnostics& diagnostics);

}  // namespace doxa::labs
