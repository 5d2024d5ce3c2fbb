#pragma once

// Everything that a program needs to bring an agent language or an environment of its own. See
// docs/adding-a-language.md.

#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/terms/solver.hpp"
#include "doxa/lang/bdi/terms/term_reader.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {

/// Lets .ail files name agents in this language, beside those of the built-in ones. Call it before
/// anything is loaded.
void add_agent_language(AgentLanguage language);

}  // namespace doxa::bdi
