#include "doxa/api/check.hpp"

#include <algorithm>
#include <numeric>

#include "doxa/api/cross_check.hpp"
#include "doxa/api/portfolio.hpp"
#include "doxa/api/starvation.hpp"
#include "doxa/api/write_up.hpp"

namespace doxa {
namespace {

/// Finds the properties that hold only because they excuse the runs that stop.
void look_for_excuses(const Subject& subject, const CheckOptions& options, Budget& budget,
                      Scoreboard& board) {
  if (board.is_counted() && board.census()->deadlocks == "0") {
    return;
  }
  std::vector<Property> strict = subject.properties;
  std::vector<std::size_t> wanted;
  for (std::size_t i = 0; i < strict.size(); ++i) {
    const Answer& answer = board.entries()[i].answer;
    if (strict[i].without_stops && answer.verdict == Verdict::Holds && answer.vacuity.empty()) {
      strict[i].formula = *strict[i].without_stops;
      wanted.push_back(i);
    }
  }
  if (wanted.empty()) {
    return;
  }
  Scoreboard strict_board(strict.size());
  run_engines({Job::Goal::Check, subject, strict, wanted, options, budget, strict_board});
  for (const std::size_t i : wanted) {
    if (strict_board.entries()[i].answer.verdict == Verdict::Violated) {
      board.mark_vacuous(i, explain(Vacuity::SomeRunsStop));
    }
  }
}

/// Null if no engine that may be used works with other processes.
const Engine* sharing_engine(const CheckOptions& options) {
  const auto found = std::ranges::find_if(options.engines, [&](const Engine& engine) {
    return engine.leave != nullptr && (options.engine == "auto" || options.engine == engine.name);
  });
  return found == options.engines.end() ? nullptr : &*found;
}

}  // namespace

Report check(const LoadedFile& file, const CheckOptions& options, Budget& budget) {
  Report report = file.begin_report("check");
  for (const Subject& subject : file.subjects()) {
    if (subject.properties.empty() && report.runs.empty()) {
      report.diagnostics.push_back({Severity::Warning, "there is no property to check",
                                    "give one with -f FORMULA, or a file of them with -p FILE"});
    }
    std::vector<std::size_t> all(subject.properties.size());
    std::iota(all.begin(), all.end(), 0);
    Scoreboard board(all.size());
    run_engines({Job::Goal::Check, subject, subject.properties, all, options, budget, board});
    look_for_excuses(subject, options, budget, board);
    if (options.count_states && !board.is_counted()) {
      CheckOptions counting = options;
      counting.engine = "auto";
      run_engines({Job::Goal::Count, subject, {}, {}, counting, budget, board});
    }
    write_up(subject, board, report, options.save_states);
    if (options.warn_of_starvation && budget.poll() == StopReason::None) {
      warn_of_starvation(subject, board, report);
    }
    if (options.cross_check) {
      cross_check(subject, options, budget, report);
    }
  }
  report.seconds = budget.elapsed_seconds();
  return report;
}

Report explore(const LoadedFile& file, const CheckOptions& options, Budget& budget) {
  Report report = file.begin_report("explore");
  for (const Subject& subject : file.subjects()) {
    Scoreboard board(0);
    run_engines({Job::Goal::Count, subject, {}, {}, options, budget, board});
    write_up(subject, board, report, options.save_states);
  }
  report.seconds = budget.elapsed_seconds();
  return report;
}

bool shares_work(const CheckOptions& options) {
  return sharing_engine(options) != nullptr;
}

void leave_shared_work(const CheckOptions& options) {
  if (const Engine* engine = sharing_engine(options)) {
    engine->leave();
  }
}

}  // namespace doxa
