#pragma once

#include <string>

#include "doxa/api/load.hpp"

namespace doxa {

/// The SAT problem that has a solution if a property of the subject can be refuted within the bound
/// of the options. Throws InputError if the model or its properties have no such problem.
std::string export_dimacs(const Subject& subject, const EngineOptions& options, Budget& budget);

}  // namespace doxa
