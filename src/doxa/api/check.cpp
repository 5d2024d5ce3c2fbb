#include "doxa/api/check.hpp"

#include <algorithm>
#include <numeric>

#include "doxa/driver/cross_check.hpp"
#include "doxa/driver/follow_up.hpp"
#include "doxa/driver/portfolio.hpp"
#include "doxa/evidence/starvation.hpp"
#include "doxa/evidence/write_up.hpp"

namespace doxa {
namespace {

/// Such a check would pass without having looked at anything.
void refuse_empty_questions(const Subject& subject, const CheckOptions& options) {
  if (subject.properties.empty() && !options.count_states) {
    throw InputError({}, "there is no property to check",
                     "give one with -f FORMULA, or a file of them with -p FILE; 'doxa explore' "
                     "needs none");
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
  report.allowed = options.engine_options.allowed;
  for (const Subject& subject : file.subjects()) {
    refuse_empty_questions(subject, options);
    std::vector<std::size_t> all(subject.properties.size());
    std::iota(all.begin(), all.end(), 0);
    Scoreboard board(all.size());
    const Job job{Job::Goal::Check, subject, subject.properties, all, options, budget, board};
    run_engines(job);
    check_strict_readings(job);
    if (options.count_states && !board.is_counted()) {
      CheckOptions counting = options;
      counting.engine = "auto";
      run_engines({Job::Goal::Count, subject, {}, {}, counting, budget, board});
    }
    std::string unsurveyed = survey_hazards(job);
    write_up(subject, board, report, options.save_states).unsurveyed = std::move(unsurveyed);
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
