#pragma once

#include "doxa/cli/invocation.hpp"
#include "doxa/cli/output.hpp"
#include "doxa/cli/terminal.hpp"

namespace doxa {

enum class ExitStatus { Success = 0, Violated = 1, BadInput = 2, Unknown = 3, Internal = 70 };

/// What a command works with.
struct Context {
  const Invocation& invocation;
  const LoadedFile& file;  ///< Without errors.
  CheckOptions options;
  TextStyle style;
  Budget& budget;
  Terminal& terminal;
  Output& output;
};

/// What a command leaves to be shown.
struct Outcome {
  Report report;
  std::string text;  ///< For --format text.
  ExitStatus status = ExitStatus::Success;
};

Outcome check_command(const Context& context);
Outcome explore_command(const Context& context);
Outcome run_command(const Context& context);
Outcome lint_command(const Context& context);
Outcome replay_command(const Context& context, const Report& saved);
/// Writes its own output.
Outcome export_command(const Context& context);
/// For --big: as CAN-Verify does, writes x_N.big beside x.can for each belief base N.
void write_bigraphs(const Context& context);

}  // namespace doxa
