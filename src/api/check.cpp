#include "doxa/api/check.hpp"

#include <numeric>

#include "doxa/api/portfolio.hpp"
#include "doxa/api/write_up.hpp"

namespace doxa {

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
    run_engines({Job::Goal::Check, subject, all, options, budget, board});
    if (options.count_states && !board.is_counted()) {
      CheckOptions counting = options;
      counting.engine = "auto";
      run_engines({Job::Goal::Count, subject, {}, counting, budget, board});
    }
    write_up(subject, board, report);
  }
  report.seconds = budget.elapsed_seconds();
  return report;
}

Report explore(const LoadedFile& file, const CheckOptions& options, Budget& budget) {
  Report report = file.begin_report("explore");
  for (const Subject& subject : file.subjects()) {
    Scoreboard board(0);
    run_engines({Job::Goal::Count, subject, {}, options, budget, board});
    write_up(subject, board, report);
  }
  report.seconds = budget.elapsed_seconds();
  return report;
}

}  // namespace doxa
