#include "doxa/cli/program.hpp"

#include <fmt/core.h>

#include "doxa/api/replay.hpp"
#include "doxa/api/sweep.hpp"
#include "doxa/base/launch.hpp"
#include "doxa/base/memory_errors.hpp"
#include "doxa/cli/arguments/advice.hpp"
#include "doxa/cli/arguments/flags.hpp"
#include "doxa/cli/commands/commands.hpp"
#include "doxa/cli/commands/examples.hpp"
#include "doxa/cli/commands/presentation.hpp"
#include "doxa/cli/help/help.hpp"
#include "doxa/cli/process/setup.hpp"
#include "doxa/cli/process/watches.hpp"
#include "doxa/report/json.hpp"

namespace doxa {
namespace {

/// Many projects have no end, so the built-in checks get a limit where nobody sees their progress.
constexpr double seconds_for_unwatched_checks = 60;

void print_whole(std::string_view text) {
  Output output;
  output.write(text);
  output.commit();
}

void refuse_to_overwrite_inputs(const Invocation& invocation, const LoadedFile& file) {
  std::vector<std::string> inputs = file.sources().names();
  inputs.push_back(invocation.saved_path);
  for (const std::string& input : inputs) {
    if (is_same_file(input, invocation.output_path) ||
        is_same_file(input, invocation.strategy_path) ||
        is_same_file(input, invocation.report_path)) {
      throw usage_error(fmt::format("the output would overwrite the input '{}'", input));
    }
  }
}

/// An earlier file is left as it was unless there is a strategy to put in its place.
bool save_strategies(Report& report, Output& file) {
  for (const RunResult& run : report.runs) {
    for (const PropertyResult& result : run.results) {
      if (result.evidence && !result.evidence->controller.empty()) {
        file.write(to_json(report));
        file.commit();
        return true;
      }
    }
  }
  report.diagnostics.push_back(
      {Diag::Usage, Severity::Error, "there is no strategy to save",
       "ask for a least or greatest probability or cost, or give --synthesise"});
  return false;
}

void leave_files_to_first_rank(Invocation& invocation) {
  invocation.output_path.clear();
  invocation.strategy_path.clear();
  invocation.report_path.clear();
  invocation.writes_bigraphs = false;
}

class Program {
 public:
  ExitStatus run(const std::vector<std::string>& words) {
    const ExitStatus status = execute_or_give_up(words);
    if (!is_command_line_accepted_) {
      // Other ranks may have accepted theirs, and begun a search.
      leave_shared_work({});
    } else if (is_shared()) {
      leave_shared_work(invocation_.check);
    }
    return status;
  }

 private:
  bool is_shared() const {
    const bool searches =
        invocation_.command == Command::Check || invocation_.command == Command::Explore;
    return searches && shares_work(invocation_.check);
  }

  ExitStatus execute_or_give_up(const std::vector<std::string>& words) {
    try {
      return execute_words(words);
    } catch (const InputError& error) {
      return give_up({error.diagnostic()}, ExitStatus::BadInput);
    } catch (const Stopped& stopped) {
      return ReaderWatch::reader_has_gone() ? ExitStatus::Unknown : give_up(stopped.reason());
    } catch (const std::exception& error) {
      if (is_lack_of_memory(error)) {
        return give_up(StopReason::Memory);
      }
      return give_up(
          {{Diag::Internal, Severity::Error, fmt::format("internal error: {}", error.what()),
            "this is a fault of doxa, not of your model; please report it"}},
          ExitStatus::Internal);
    }
  }

  ExitStatus execute_words(const std::vector<std::string>& words) {
    set_up_process();
    if (words.empty()) {
      static_cast<void>(std::fputs(program_help().c_str(), stderr));
      return ExitStatus::BadInput;
    }
    parse_invocation(words, invocation_);
    is_command_line_accepted_ = true;
    if (launch().rank > 0 && is_shared()) {
      leave_files_to_first_rank(invocation_);
    }
    if (invocation_.wants_help) {
      print_whole(help_in_format(invocation_.format, invocation_.command));
    } else if (invocation_.wants_version) {
      print_whole(fmt::format("doxa {}\n", version()));
    } else if (invocation_.command == Command::Examples) {
      print_whole(invocation_.model.path.empty()
                      ? list_examples()
                      : copy_example(invocation_.model.path, invocation_.output_path));
    } else {
      return load_and_execute();
    }
    return ExitStatus::Success;
  }

  /// For a sweep, the file at its first point.
  LoadedFile load(Report& saved) {
    const LoadWatch watch(invocation_.limits, [&](StopReason reason) {
      const Diagnostic error{Diag::Stopped, Severity::Error,
                             summary_of(Reason::limit(reason, Budget(invocation_.limits))) +
                                 " before the model was loaded"};
      return LoadWatch::ExitMessage{render(error), output_without_results({error}),
                                    static_cast<int>(ExitStatus::Unknown)};
    });
    ModelRequest& model = invocation_.model;
    model.wants_built_in_checks =
        invocation_.command == Command::Check && invocation_.format != "mcmas";
    if (invocation_.command == Command::Replay) {
      saved = read_saved_report(Sources().read(invocation_.saved_path));
      model = request_for_replay(model, saved);
    }
    const SweepPoint first = sweep_points(model.inputs.parameters).front();
    is_sweep_ = !first.empty();
    return LoadedFile(request_at(model, first));
  }

  ExitStatus load_and_execute() {
    Budget budget(invocation_.limits);
    limit_allocations(invocation_.limits.bytes);
    Report saved;
    const LoadedFile file = load(saved);
    if (!file.ok()) {
      return give_up(file.diagnostics(), ExitStatus::BadInput);
    }
    refuse_to_overwrite_inputs(invocation_, file);
    Terminal terminal(invocation_.style.quiet);
    terminal.show(invocation_.notes);
    if (!is_sweep_) {
      terminal.show(file.diagnostics());
    }

    Output output(invocation_.command == Command::Export ? "" : invocation_.output_path);
    Limits limits = invocation_.limits;
    limits.seconds = seconds_for_unwatched_checks;
    Budget unwatched(limits);
    const bool needs_limit = invocation_.command == Command::Check && !file.checks().empty() &&
                             !terminal.is_watched() && !invocation_.has_timeout &&
                             limits.states == 0;
    Context context{
        invocation_, file,  invocation_.check, invocation_.style, needs_limit ? unwatched : budget,
        terminal,    output};
    context.style.colour = output.is_terminal() && colour_is_welcome();
    context.options.save_states = invocation_.format == "json";
    context.options.count_states = invocation_.format == "mcmas";
    context.options.tells_whole_runs = context.style.verbose || !invocation_.report_path.empty();
    context.options.warn_of_starvation = true;
    context.options.on_activity = [&](const Activity& activity) {
      terminal.show_progress(activity, budget.elapsed_seconds());
    };
    if (invocation_.format != "json" && invocation_.format != "junit") {
      context.options.on_defect = [&](const PropertyResult& result) {
        terminal.show_defect(result, budget.elapsed_seconds());
      };
    }
    std::optional<ReaderWatch> watch;
    if (invocation_.output_path.empty() && !invocation_.writes_files()) {
      watch.emplace();
    }
    if (invocation_.writes_bigraphs) {
      write_bigraphs(context);
    }
    Output strategy_file(invocation_.strategy_path);
    Output page_file(invocation_.report_path);
    Page page;
    context.page = invocation_.report_path.empty() || launch().rank > 0 ? nullptr : &page;
    Report report = execute_command(context, saved);
    const bool is_saved =
        invocation_.strategy_path.empty() || save_strategies(report, strategy_file);

    std::vector<Diagnostic>& diagnostics = report.diagnostics;
    diagnostics.insert(diagnostics.begin(), invocation_.notes.begin(), invocation_.notes.end());
    add_advice(diagnostics, invocation_);
    terminal.show(diagnostics);
    output.write(present(report, invocation_, context.style));
    output.commit();
    are_results_printed_ = output.is_standard_output();
    const ExitStatus status = is_saved ? status_of(report, invocation_) : ExitStatus::BadInput;
    if (context.page != nullptr && !report.is_abandoned) {
      page_file.write(page.html.finish(std::move(report)));
      page_file.commit();
    }
    return status;
  }

  std::string output_without_results(const std::vector<Diagnostic>& diagnostics) const {
    const std::string_view command = invocation_.command ? spec_of(*invocation_.command).name : "";
    const ModelRequest& model = invocation_.model;
    Report report{std::string(command), model.path, model.inputs, {}, diagnostics};
    report.is_abandoned = true;
    return present(report, invocation_, {});
  }

  /// Reports that there are no results. A file named by --output is left as it was.
  ExitStatus give_up(std::vector<Diagnostic> diagnostics, ExitStatus status) {
    add_advice(diagnostics, invocation_);
    Terminal(invocation_.style.quiet).show(diagnostics);
    const bool like_mcmas = invocation_.format == "mcmas" && status == ExitStatus::BadInput;
    const std::string text =
        like_mcmas ? fmt::format("{} has error(s).\n", printable(invocation_.model.path))
                   : output_without_results(diagnostics);
    // A second document would spoil the first.
    if (!are_results_printed_) {
      // If this fails too, standard error has already said all that can be said.
      static_cast<void>(std::fwrite(text.data(), 1, text.size(), stdout));
    }
    return like_mcmas ? ExitStatus::BadInputToMcmas : status;
  }

  ExitStatus give_up(StopReason reason) {
    return give_up({{Diag::Stopped, Severity::Error,
                     summary_of(Reason::limit(reason, Budget(invocation_.limits)))}},
                   ExitStatus::Unknown);
  }

  Invocation invocation_;
  bool is_command_line_accepted_ = false;
  bool is_sweep_ = false;
  bool are_results_printed_ = false;
};

}  // namespace

int run_program(const std::vector<std::string>& words) {
  return static_cast<int>(Program().run(words));
}

}  // namespace doxa
