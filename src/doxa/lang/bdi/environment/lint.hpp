#pragma once

// Warnings of what an .env file may say, but can hardly mean.

#include <set>
#include <string>

#include "doxa/lang/bdi/environment/effect_reader.hpp"

namespace doxa::bdi::env {

/// Of each condition that no fact, rule, input or effect can make true.
void warn_of_idle_tests(const Script& script, const EffectReader& reader, const Terms& terms,
                        Diagnostics& diagnostics);
/// Of each parameter whose name stands where its value was meant. Leaves the cursor at the end.
void report_bare_parameters(TokenCursor& tokens, const std::set<std::string>& parameters,
                            Diagnostics& diagnostics);

}  // namespace doxa::bdi::env
