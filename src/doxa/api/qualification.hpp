#pragma once

#include "doxa/api/load.hpp"

namespace doxa {

/// Gives each property what qualifies its verdict: its scopes, its triggers, and a strict reading
/// if it may rest on an atom that nothing can make true. Warns of each such atom.
void qualify_properties(Subject& subject, Diagnostics& diagnostics);

}  // namespace doxa
