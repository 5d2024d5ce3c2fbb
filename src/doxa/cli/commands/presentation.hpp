#pragma once

#include <string>

#include "doxa/cli/arguments/invocation.hpp"

namespace doxa {

enum class ExitStatus {
  Success = 0,
  Violated = 1,
  BadInput = 2,
  Unknown = 3,
  Internal = 70,
  BadInputToMcmas = 255,
};

/// What goes to the output, in the format that the invocation asks for.
std::string present(const Report& report, const Invocation& invocation, const TextStyle& style);
/// For a command that ran to its end.
ExitStatus status_of(const Report& report, const Invocation& invocation);

}  // namespace doxa
