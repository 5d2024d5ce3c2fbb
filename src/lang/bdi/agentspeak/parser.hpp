#pragma once

#include "doxa/lang/bdi/agentspeak/program.hpp"
#include "doxa/model/model.hpp"

namespace doxa::bdi::agentspeak {

/// Reports to the request's diagnostics, or throws InputError.
Program parse_program(const Source& source, const LoadRequest& request, Terms& terms);

/// The literals, between commas, of an option in a project file.
std::vector<Term> parse_literals(const Location& text, const LoadRequest& request, Terms& terms);

}  // namespace doxa::bdi::agentspeak
