#pragma once

#include <string>

#include "doxa/model/engine.hpp"

namespace doxa::sat_engine {

/// A CNF that is satisfiable if one of the task's universal properties has a counterexample within
/// options.bound steps. If none is universal, it asks for a witness of the first existential one.
/// Its comments say which, and how to read a solution. Throws InputError if there is no bound, no
/// System, or no property that a bounded search could take.
std::string to_dimacs(const Task& task);

}  // namespace doxa::sat_engine
