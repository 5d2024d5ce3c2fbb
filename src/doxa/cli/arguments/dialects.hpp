#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/cli/arguments/invocation.hpp"

namespace doxa {

/// Respells the flags of CAN-Verify and SLiVER as doxa's, in place. Returns the command that they
/// imply, if any. Throws InputError for a flag of those tools, or of MCMAS, that cannot be
/// honoured.
std::optional<Command> translate_dialects(std::vector<std::string>& words,
                                          const std::vector<std::string>& flags_with_values,
                                          std::vector<Diagnostic>& notes);

}  // namespace doxa
