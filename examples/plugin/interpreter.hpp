#pragma once

#include "doxa/lang/bdi/plugin.hpp"

namespace triple {

/// Reads files that end in .3apl.
doxa::bdi::AgentLanguage language();

}  // namespace triple
