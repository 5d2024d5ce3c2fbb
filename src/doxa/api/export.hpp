#pragma once

#include "doxa/api/load.hpp"
#include "doxa/evidence/details/details.hpp"  // For the HTML page.

namespace doxa {

/// If it reduces, an open system has one state for all its renamings. Throws Stopped if a limit
/// comes first. The subject must outlive the graph.
std::unique_ptr<StateGraph> export_graph(const Subject& subject, bool reduces, Budget& budget);

/// The SAT problem that has a solution if a property of the subject can be refuted within the bound
/// of the options. Throws InputError if the model or its properties have no such problem.
std::string export_dimacs(const Subject& subject, const EngineOptions& options, Budget& budget);

}  // namespace doxa
