#pragma once

#include "doxa/api/export.hpp"
#include "doxa/cli/arguments/invocation.hpp"
#include "doxa/cli/process/output.hpp"
#include "doxa/cli/process/terminal.hpp"
#include "doxa/report/html/page.hpp"

namespace doxa {

struct Page {
  DetailGatherer details;
  HtmlPage html;
};

/// What a command works with.
struct Context {
  const Invocation& invocation;
  const LoadedFile& file;  ///< Without errors.
  CheckOptions options;
  TextStyle style;
  Budget& budget;
  Terminal& terminal;
  Output& output;
  Page* page = nullptr;  ///< For --report.
};

/// Does the invocation's command on the context's file or, for a sweep, at each of its points; the
/// file is then that of the first. `saved` is what `replay` reads.
Report execute_command(const Context& context, const Report& saved);

/// Tells its runs while they happen, unless they are wanted for JSON or for a page.
Report run_command(const Context& context);
/// Writes its own output.
Report export_command(const Context& context);
/// For --big: as CAN-Verify does, writes x_N.big beside x.can for each belief base N.
void write_bigraphs(const Context& context);

}  // namespace doxa
