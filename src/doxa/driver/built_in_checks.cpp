// Several searches take turns. The model, and the model with a realistic timing, each get one of
// all states and one by random runs. The realistic one is far smaller, its runs get deep, and its
// stories are those that a person is likely to meet. Only the model's own search of all states can
// show that a check holds, or else, for mishaps, a survey under stronger reductions.
#include "doxa/driver/built_in_checks.hpp"

#include <fmt/core.h>

#include <map>

#include "doxa/base/budget_scope.hpp"
#include "doxa/base/memory_errors.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/driver/attempt.hpp"
#include "doxa/engine/checks/mishap_survey.hpp"
#include "doxa/engine/checks/random_runs.hpp"

namespace doxa {
namespace {

using checks_engine::GraphSearch;
using checks_engine::RandomRuns;
using checks_engine::Reducer;

constexpr const char* checks_engine_name = "explicit";
/// Under a limit on states, random runs may take so many steps for each.
constexpr std::uint64_t steps_for_a_state = 10;
/// A small space is over by then, and so gets the same stories each time.
constexpr double seconds_before_runs = 0.2;
constexpr double seconds_before_survey = 0.4;
/// A search that still grows exponentially by then leaves more of the time to the others.
constexpr double seconds_before_doubt = 0.5;
constexpr double wide_frontier = 0.25;
/// After the search of all states, the realistic model gets this long, or as long as that took. It
/// may have better stories, and waits that only an unusual timing would end.
constexpr double least_seconds_for_timing = 2;

/// What comes with a language has a name in parentheses, and no file.
bool is_built_in(const Source& source) {
  return source.name().starts_with('(') && source.name().ends_with(')');
}

/// The searches of one model.
struct Searches {
  Searches(const Subject& own, DefectBoard& board, const std::string& flag,
           const BuiltInSettings& settings, Budget& budget)
      : desk(board, own, flag, settings.telling, budget),
        inspector(check_source_of(*own.model).inspector()),
        reducer(own.model->space(), *inspector,
                settings.options.reduce ? Reducer::Keep::Ends : Reducer::Keep::Everything, budget),
        graph(reducer, *inspector, desk, budget),
        runs(reducer, *inspector, desk, budget) {}

  DefectBoard::Desk desk;
  std::unique_ptr<Inspector> inspector;
  Reducer reducer;
  GraphSearch graph;
  RandomRuns runs;
};

/// One of the searches, with its share of the time.
struct Worker {
  double weight = 1;
  double used = 0;  ///< Its seconds so far, each divided by its weight at the time.
  std::function<bool()> has_work;
  std::function<void()> advance;
  /// Of a search of all states: the share of those found that it has yet to expand.
  std::function<double()> frontier = {};
};

class CheckRun {
 public:
  CheckRun(const Subject& subject, const Subject* realistic, const BuiltInSettings& settings,
           Budget& budget)
      : subject_(subject),
        realistic_(realistic),
        settings_(settings),
        budget_(budget),
        flag_(realistic != nullptr ? check_source_of(*subject.model).timing_flag() : ""),
        board_(*subject.model, settings.checks, flag_, settings.on_defect),
        whole_(subject, board_, "", settings, budget),
        survey_(*subject.model, settings.options, *whole_.inspector, whole_.desk, budget) {
    if (realistic != nullptr) {
      timed_ = std::make_unique<Searches>(*realistic, board_, flag_, settings, budget);
    }
  }

  RunResult run() {
    try {
      const BudgetScope scope(&budget_);
      work();
      stop_ = StopReason::States;  // If anything is left open.
    } catch (const Stopped& stopped) {
      stop_ = stopped.reason();
    } catch (const std::exception& error) {
      if (!is_lack_of_memory(error)) {
        throw;
      }
      stop_ = StopReason::Memory;
    }
    return results();
  }

 private:
  bool is_within_limit(std::uint64_t count) const {
    return budget_.limits().states == 0 || count <= budget_.limits().states;
  }
  bool can_go_on(const GraphSearch& graph) const {
    return !graph.is_finished() && is_within_limit(graph.states());
  }

  bool seeks_timings() {
    if (!whole_.graph.is_finished()) {
      return true;
    }
    const double now = budget_.elapsed_seconds();
    finished_at_ = finished_at_.value_or(now);
    return now - *finished_at_ < std::max(least_seconds_for_timing, *finished_at_);
  }

  bool needs_choices() const {
    const checks_engine::RaceDoubts& doubts = whole_.graph.doubts();
    return whole_.graph.is_finished() && !whole_.graph.gap() && doubts.needs_choices &&
           !doubts.is_cut_short && !board_.has(Check::Race);
  }

  void compare_choices() {
    if (!choices_) {
      choice_reducer_ = std::make_unique<Reducer>(subject_.model->space(), *whole_.inspector,
                                                  Reducer::Keep::Choices, budget_);
      choices_ =
          std::make_unique<GraphSearch>(*choice_reducer_, *whole_.inspector, whole_.desk, budget_);
    }
    choices_->advance();
  }

  std::vector<Worker> workers() {
    const auto can_run = [this](const Searches& searches) {
      return !searches.graph.is_finished() &&
             is_within_limit((searches.runs.steps() + searches.runs.runs()) / steps_for_a_state);
    };
    std::vector<Worker> all;
    if (timed_) {
      all.push_back({0.3, -seconds_before_runs,
                     [this] { return can_go_on(timed_->graph) && seeks_timings(); },
                     [this] { timed_->graph.advance(); },
                     [this] { return timed_->graph.frontier(); }});
      all.push_back({0.4, seconds_before_runs,
                     [this, can_run] {
                       return can_run(*timed_) && seeks_timings() &&
                              (board_.has_unusual() || !whole_.graph.is_finished());
                     },
                     [this] { timed_->runs.advance(); }});
    }
    all.push_back({1, 0, [this] { return can_go_on(whole_.graph); },
                   [this] { whole_.graph.advance(); }, [this] { return whole_.graph.frontier(); }});
    all.push_back({0.3, seconds_before_runs, [this, can_run] { return can_run(whole_); },
                   [this] { whole_.runs.advance(); }});
    all.push_back({0.8, seconds_before_survey,
                   [this] { return !survey_.is_over() && !whole_.graph.is_finished(); },
                   [this] { survey_.advance(); }, [this] { return survey_.frontier(); }});
    all.push_back({1, 0, [this] { return needs_choices() && (!choices_ || can_go_on(*choices_)); },
                   [this] { compare_choices(); }});
    return all;
  }

  void work() {
    for (std::vector<Worker> all = workers();;) {
      Worker* next = nullptr;
      for (Worker& each : all) {
        const bool is_behind = next == nullptr || each.used < next->used;
        next = is_behind && each.has_work() ? &each : next;
      }
      if (next == nullptr || (is_decided_early() && !board_.has_unusual())) {
        return;
      }
      const double start = budget_.elapsed_seconds();
      next->advance();
      const bool is_far_from_end =
          start > seconds_before_doubt && next->frontier && next->frontier() > wide_frontier;
      next->used += (budget_.elapsed_seconds() - start) / next->weight * (is_far_from_end ? 3 : 1);
      show_progress(start);
    }
  }

  void show_progress(double now) {
    if (!settings_.on_activity || now - shown_at_ < seconds_between_progress) {
      return;
    }
    shown_at_ = now;
    const std::uint64_t runs = whole_.runs.runs() + (timed_ ? timed_->runs.runs() : 0);
    const std::string phase =
        fmt::format("{}, {}", counted(board_.count(), "finding"), counted(runs, "run"));
    settings_.on_activity({"checking (Ctrl-C ends it)",
                           {phase, whole_.graph.states() + (choices_ ? choices_->states() : 0)},
                           resident_bytes()});
  }

  /// Whether all that is sought has been decided without the search of all states.
  bool is_decided_early() const {
    return survey_.is_complete() && std::ranges::all_of(settings_.checks, is_of_a_step);
  }

  Reason why_open(Check check) const {
    if (survey_.is_complete() && is_of_a_step(check)) {
      return {};
    }
    const GraphSearch& graph =
        check == Check::Race && needs_choices() && choices_ ? *choices_ : whole_.graph;
    if (!graph.is_finished() || (check == Check::Race && needs_choices() && !choices_)) {
      return Reason::limit(stop_, budget_);
    }
    if (check == Check::Race && !graph.gap() && graph.doubts().is_cut_short) {
      return {Reason::Kind::Unsupported,
              "the final beliefs differ, but perhaps only because the agents are stopped half way"};
    }
    return graph.gap();
  }

  /// A plan is known by its place, which is the same in both models.
  void add_plans(RunResult& run) const {
    std::map<std::pair<std::string, std::uint32_t>, PlanLibrary::Plan> plans;
    for (const Subject* subject : {&subject_, realistic_}) {
      for (const PlanLibrary& library : subject != nullptr
                                            ? subject->model->space().plan_libraries()
                                            : std::vector<PlanLibrary>()) {
        for (const PlanLibrary::Goal& goal : library.goals) {
          for (const PlanLibrary::Plan& plan : goal.plans) {
            if (!is_built_in(*plan.location.source)) {
              const auto key = std::pair(plan.location.source->name(), plan.location.offset);
              plans.emplace(key, plan).first->second.was_chosen |= plan.was_chosen;
            }
          }
        }
      }
    }
    run.coverage->plans = plans.size();
    for (const auto& [key, plan] : plans) {
      run.coverage->plans_chosen += plan.was_chosen ? 1 : 0;
      if (!plan.was_chosen && run.coverage->states > 0) {
        run.findings.push_back(unused_plan(plan, run.coverage->has_all_steps));
      }
    }
  }

  RunResult results() const {
    RunResult run{subject_.model->label()};
    run.results = board_.results(timed_ && timed_->graph.is_finished() && !timed_->graph.gap());
    run.remarks = board_.remarks();
    for (PropertyResult& result : run.results) {
      result.engine = checks_engine_name;
      if (result.verdict == Verdict::Unknown) {
        result.reason = why_open(*result.check);
        result.verdict = result.reason ? Verdict::Unknown : Verdict::Holds;
      }
    }
    SearchCoverage& coverage = run.coverage.emplace();
    coverage.is_complete = whole_.graph.is_finished() && !whole_.graph.gap();
    coverage.has_all_steps = coverage.is_complete || survey_.is_complete();
    coverage.states = whole_.graph.states();
    for (const Searches* searches : {&whole_, static_cast<const Searches*>(timed_.get())}) {
      if (searches != nullptr) {
        coverage.runs += searches->runs.runs();
        coverage.steps += searches->runs.steps();
        coverage.longest_run = std::max(coverage.longest_run, searches->runs.longest());
      }
    }
    if (coverage.is_complete) {
      run.census = whole_.graph.census();
      run.census_engine = checks_engine_name;
    } else if (!whole_.graph.is_finished()) {
      coverage.growth = subject_.model->space().explain_growth();
      coverage.ways_to_shrink = check_source_of(*subject_.model).ways_to_shrink();
    }
    if (board_.has_stalled()) {
      std::erase(coverage.ways_to_shrink, flag_);
    } else if (timed_ && timed_->graph.is_finished() && !timed_->graph.gap()) {
      coverage.complete_with = flag_;
    }
    add_plans(run);
    return run;
  }

  const Subject& subject_;
  const Subject* realistic_;
  const BuiltInSettings& settings_;
  Budget& budget_;
  std::string flag_;
  DefectBoard board_;
  Searches whole_;
  checks_engine::MishapSurvey survey_;
  std::unique_ptr<Searches> timed_;
  std::unique_ptr<Reducer> choice_reducer_;
  std::unique_ptr<GraphSearch> choices_;  ///< A second search, if the first may have hidden a race.
  StopReason stop_ = StopReason::None;
  std::optional<double> finished_at_;
  double shown_at_ = 0;
};

}  // namespace

RunResult run_built_in_checks(const Subject& subject, const Subject* realistic,
                              const BuiltInSettings& settings, Budget& budget) {
  return CheckRun(subject, realistic, settings, budget).run();
}

}  // namespace doxa
