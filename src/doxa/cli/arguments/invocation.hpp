#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/api/check.hpp"
#include "doxa/cli/arguments/flag_parser.hpp"
#include "doxa/report/text/style.hpp"

namespace doxa {

// The model has a Command too, and the linker must tell their vectors apart.
inline namespace command_line {
enum class Command { Check, Explore, Run, Lint, Replay, Export, Examples };
}

/// A command line, understood.
struct Invocation {
  std::optional<Command> command;
  bool wants_help = false;
  bool wants_version = false;

  ModelRequest model;  ///< For `examples`, its path is the name of one, or empty.
  CheckOptions check;
  Limits limits;
  bool has_timeout = false;  ///< Even one of 0.

  std::string format;  ///< Empty for the command's default.
  std::string output_path;
  std::string saved_path;     ///< The results that `replay` reads.
  std::string strategy_path;  ///< Where `check` saves its strategies.
  std::string report_path;    ///< Where the HTML page goes.
  bool writes_bigraphs = false;
  TextStyle style;

  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> steps;
  std::uint64_t runs = 0;    ///< --runs, to estimate from.
  std::uint64_t traces = 0;  ///< --simulate, to print.
  double confidence = 0.95;
  bool interactive = false;

  std::vector<Diagnostic> notes;

  /// Whether the results are wanted even if nobody reads the output.
  bool writes_files() const { return !strategy_path.empty() || !report_path.empty(); }
};

/// Fills in `invocation`, which keeps what was understood if this throws InputError.
void parse_invocation(std::vector<std::string> words, Invocation& invocation);

}  // namespace doxa
