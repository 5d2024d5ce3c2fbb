#include "doxa/cli/program.hpp"

#include <fmt/core.h>

#include <new>

#include "doxa/api/replay.hpp"
#include "doxa/cli/commands.hpp"
#include "doxa/cli/flags.hpp"
#include "doxa/cli/help.hpp"
#include "doxa/report/json.hpp"

namespace doxa {
namespace {

constexpr int mcmas_bad_input_status = 255;

void print_whole(std::string_view text) {
  Output output;
  output.write(text);
  output.commit();
}

void refuse_to_overwrite_inputs(const Invocation& invocation) {
  std::vector<std::string> inputs = invocation.model.inputs.property_files;
  inputs.insert(inputs.end(),
                {invocation.model.path, invocation.saved_path, invocation.model.inputs.follow});
  for (const std::string& input : inputs) {
    if (is_same_file(input, invocation.output_path) ||
        is_same_file(input, invocation.strategy_path)) {
      throw InputError({}, fmt::format("the output would overwrite the input '{}'", input));
    }
  }
}

/// An earlier file is left as it was unless there is a strategy to put in its place.
void save_strategies(Report& report, Output& file) {
  for (const RunResult& run : report.runs) {
    for (const PropertyResult& result : run.results) {
      if (result.evidence && !result.evidence->controller.empty()) {
        file.write(to_json(report));
        file.commit();
        return;
      }
    }
  }
  report.diagnostics.push_back(
      {Severity::Warning, "there is no strategy to save",
       "ask for a least or greatest probability or cost, or give --synthesise"});
}

Outcome dispatch_command(const Context& context, const Report& saved) {
  switch (*context.invocation.command) {
    case Command::Check:
      return check_command(context);
    case Command::Explore:
      return explore_command(context);
    case Command::Lint:
      return lint_command(context);
    case Command::Run:
      return run_command(context);
    case Command::Replay:
      return replay_command(context, saved);
    case Command::Export:
      return export_command(context);
  }
  throw InternalError("a command has no implementation");
}

class Program {
 public:
  int run(const std::vector<std::string>& words) {
    try {
      return obey(words);
    } catch (const InputError& error) {
      return give_up({error.diagnostic()}, ExitStatus::BadInput);
    } catch (const Stopped& stopped) {
      return give_up({{Severity::Error, Budget(invocation_.limits).explain(stopped.reason())}},
                     ExitStatus::Unknown);
    } catch (const std::bad_alloc&) {
      return give_up({{Severity::Error, "memory ran out"}}, ExitStatus::Unknown);
    } catch (const std::exception& error) {
      return give_up({{Severity::Error, fmt::format("internal error: {}", error.what()),
                       "this is a fault of doxa, not of your model; please report it"}},
                     ExitStatus::Internal);
    }
  }

 private:
  int obey(const std::vector<std::string>& words) {
    if (words.empty()) {
      fmt::print(stderr, "{}", program_help());
      return static_cast<int>(ExitStatus::BadInput);
    }
    parse_invocation(words, invocation_);
    if (invocation_.wants_help) {
      print_whole(invocation_.command ? command_help(*invocation_.command) : program_help());
      return 0;
    }
    if (invocation_.wants_version) {
      print_whole(fmt::format("doxa {}\n", version()));
      return 0;
    }
    return load_and_execute();
  }

  int load_and_execute() {
    refuse_to_overwrite_inputs(invocation_);
    Budget budget(invocation_.limits);
    Report saved;
    if (invocation_.command == Command::Replay) {
      saved = read_saved_report(Sources().read(invocation_.saved_path));
      invocation_.model = request_for_replay(invocation_.model, saved);
    }
    const LoadedFile file(invocation_.model);
    if (!file.ok()) {
      return give_up(file.diagnostics(), ExitStatus::BadInput);
    }
    // Until here nothing would be lost, and Ctrl-C may simply end the process.
    install_signal_handlers();
    Terminal terminal(invocation_.style.quiet);
    terminal.show(invocation_.notes);
    terminal.show(file.diagnostics());

    Output output(invocation_.command == Command::Export ? "" : invocation_.output_path);
    Context context{invocation_, file,  invocation_.check, invocation_.style, budget,
                    terminal,    output};
    context.style.colour = output.is_terminal() && colour_is_welcome();
    context.options.save_states = invocation_.format == "json";
    context.options.on_activity = [&](const Activity& activity) {
      terminal.show_progress(activity, budget.elapsed_seconds());
    };
    if (invocation_.writes_bigraphs) {
      write_bigraphs(context);
    }
    Output strategy_file(invocation_.strategy_path);
    Outcome outcome = dispatch_command(context, saved);
    if (!invocation_.strategy_path.empty()) {
      save_strategies(outcome.report, strategy_file);
    }

    std::vector<Diagnostic>& diagnostics = outcome.report.diagnostics;
    diagnostics.insert(diagnostics.begin(), invocation_.notes.begin(), invocation_.notes.end());
    terminal.show(diagnostics);
    output.write(invocation_.format == "json" ? to_json(outcome.report) : outcome.text);
    output.commit();
    return static_cast<int>(outcome.status);
  }

  /// Reports that there are no results. A file named by --output is left as it was.
  int give_up(const std::vector<Diagnostic>& diagnostics, ExitStatus status) {
    Terminal(invocation_.style.quiet).show(diagnostics);
    const bool like_mcmas = invocation_.format == "mcmas" && status == ExitStatus::BadInput;
    std::string text;
    if (invocation_.format == "json") {
      const std::string_view command =
          invocation_.command ? spec_of(*invocation_.command).name : "";
      const ModelRequest& model = invocation_.model;
      text = to_json({std::string(command), model.path, model.inputs, {}, diagnostics});
    } else if (like_mcmas) {
      text = fmt::format("{} has error(s).\n", printable(invocation_.model.path));
    }
    // If this fails too, standard error has already said all that can be said.
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stdout));
    return like_mcmas ? mcmas_bad_input_status : static_cast<int>(status);
  }

  Invocation invocation_;
};

}  // namespace

int run_program(const std::vector<std::string>& words) {
  return Program().run(words);
}

}  // namespace doxa
