// The race is run on the twin, with a scoreboard of its own, and its results are then carried over.
// The engine that lists states is faster on the original. But it runs in a child process, where
// the original interns terms under ids that the parent lacks, so it sends states as their text.

#include "doxa/driver/twin_race.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace doxa {
namespace {

constexpr std::string_view listing_engine = "explicit";
/// Listing this many states takes about as long as starting the symbolic engines and their first
/// answers.
constexpr std::uint64_t states_before_twin = 200'000;
/// Findings are no requirement, so they get only this long, and twice the time of the verdicts.
constexpr double seconds_for_probes = 10;

void change_states(Path& path, const std::function<State(const State&)>& change) {
  std::ranges::transform(path.states, path.states.begin(), change);
}

void change_states(Answer& answer, const std::function<State(const State&)>& change) {
  if (answer.evidence) {
    for (Path& path : answer.evidence->paths) {
      change_states(path, change);
    }
  }
}

/// Stands between the listing engine and the parent process.
class SavingObserver : public Observer {
 public:
  SavingObserver(const Twin& twin, Observer& parent) : twin_(twin), parent_(parent) {}

  void answer(std::size_t property, Answer answer) override {
    const std::unique_ptr<Stepper> stepper = twin_.original().space().stepper();
    change_states(answer, [&](const State& state) {
      const std::string text = stepper->save(state.data());
      return State(text.begin(), text.end());
    });
    parent_.answer(property, std::move(answer));
  }
  /// A remark does not say whose it is, so only those of the twin can have a path.
  void remark(Remark remark) override {
    parent_.remark({std::move(remark.diagnostic), {}, remark.kind});
  }
  void census(Census census) override {
    is_complete_ = census.complete;
    parent_.census(std::move(census));
  }
  void progress(const Progress& progress) override { parent_.progress(progress); }
  bool is_settled(std::size_t property) override { return parent_.is_settled(property); }

  /// As one finding, so that they arrive whole or not at all.
  void send_probes() {
    Finding probes;
    for (const Truth seen : twin_.probes_seen(is_complete_)) {
      probes.answers.emplace_back("", seen);
    }
    parent_.finding(std::move(probes));
  }

 private:
  const Twin& twin_;
  Observer& parent_;
  bool is_complete_ = false;
};

template <Job::Goal Goal>
void list_original(const Task& task) {
  const auto& twin = dynamic_cast<const Twin&>(task.model);
  const Engine& engine = *std::ranges::find(registered_engines(), listing_engine, &Engine::name);
  SavingObserver courier(twin, task.observer);
  (Goal == Job::Goal::Check ? engine.check : engine.explore)(
      {twin.original(), task.properties, task.fairness, task.options, task.budget, courier});
  courier.send_probes();
}

class TwinRace {
 public:
  TwinRace(const Job& job, std::unique_ptr<Twin> twin)
      : job_(job), twin_(*twin), subject_{std::move(twin), {}, job.subject.fairness} {}

  void run(std::span<const Contender> given) {
    const Engine lister{.name = std::string(listing_engine),
                        .check = list_original<Job::Goal::Check>,
                        .explore = list_original<Job::Goal::Count>};
    std::vector<Contender> contenders(given.begin(), given.end());
    for (Contender& contender : contenders) {
      contender.engine = contender.engine->symbolic ? contender.engine : &lister;
    }
    const double started = job_.budget.elapsed_seconds();
    Scoreboard board(job_.catalogue.size());
    const Job race_job{job_.goal,    subject_,    job_.catalogue, job_.open_properties(),
                       job_.options, job_.budget, board};
    if (!race_job.is_done()) {
      race(race_job, contenders);
      carry_over(race_job);
    }
    if (job_.goal == Job::Goal::Check) {
      settle_findings(board, seconds_for_probes + (2 * (job_.budget.elapsed_seconds() - started)));
    }
  }

 private:
  void carry_over(const Job& race_job) {
    const Scoreboard& board = race_job.board;
    const std::unique_ptr<Stepper> stepper = twin_.original().space().stepper();
    const auto from_twin = [&](const State& state) { return twin_.original_state(state); };
    const auto from_text = [&](const State& text) {
      std::optional<State> state = stepper->load(std::string(text.begin(), text.end()));
      if (!state) {
        throw InternalError("a state that an engine saved does not load");
      }
      return std::move(*state);
    };
    for (const std::size_t property : race_job.properties) {
      auto [answer, engine] = board.entries()[property];
      if (engine == listing_engine) {
        change_states(answer, from_text);
      } else {
        change_states(answer, from_twin);
      }
      job_.board.answer(property, std::move(answer), engine, 1);
    }
    if (board.census()) {
      job_.board.census(*board.census(), board.census_engine());
    }
    // A cutoff of the twin says nothing of a model that another engine has seen whole.
    for (Remark remark : board.is_counted() ? std::vector<Remark>() : board.remarks()) {
      if (remark.path) {
        change_states(*remark.path, from_twin);
      }
      job_.board.remark(std::move(remark));
    }
  }

  void settle_findings(const Scoreboard& board, double seconds) {
    twin_.look_around();
    std::vector<Truth> reached = twin_.probes_seen(false);
    for (const Finding& listed : board.findings()) {
      for (std::size_t probe = 0; probe < reached.size(); ++probe) {
        if (reached[probe] == Truth::Unknown) {
          reached[probe] = listed.answers.at(probe).second;
        }
      }
    }
    prove_probes(reached, seconds);
    for (Finding& finding : twin_.findings(reached)) {
      job_.board.finding(std::move(finding));
    }
  }

  /// Asks of each probe that is still open whether it is never reached, fairly or not.
  void prove_probes(std::vector<Truth>& reached, double seconds) {
    std::vector<Property> claims;
    std::vector<std::size_t> open;
    for (const Formula& probe : twin_.probes()) {
      if (probe.op() == Op::False) {
        reached[claims.size()] = Truth::False;
      } else if (reached[claims.size()] == Truth::Unknown) {
        open.push_back(claims.size());
      }
      claims.push_back({.name = probe.label(), .formula = unary(Op::AG, negation(probe))});
    }
    Limits limits = job_.budget.limits();
    const double left = limits.seconds - job_.budget.elapsed_seconds();
    limits.seconds = limits.seconds > 0 ? std::min(left, seconds) : seconds;
    if (open.empty() || limits.seconds <= 0 || job_.budget.poll() != StopReason::None) {
      return;
    }

    std::vector<Contender> provers;
    for (const Engine& engine : job_.options.engines) {
      if (engine.name == "bdd") {
        provers.push_back({&engine, 4, 0.2, true});
      } else if (engine.name == "ic3") {
        provers.push_back({&engine});
      }
    }
    Budget budget(limits);
    Scoreboard board(claims.size());
    CheckOptions options = job_.options;
    options.engine_options.bound.reset();
    subject_.fairness.clear();
    race({Job::Goal::Check, subject_, claims, open, options, budget, board}, provers);
    for (const std::size_t probe : open) {
      if (board.is_decided(probe)) {
        reached[probe] = truth_of(board.entries()[probe].answer.verdict == Verdict::Violated);
      }
    }
    if (board.is_counted()) {
      job_.board.census(*board.census(), board.census_engine());
    }
  }

  const Job& job_;
  const Twin& twin_;
  Subject subject_;
};

/// An attempt that gives way once the model proves large, if it has a twin.
class TrialAttempt : public Attempt {
 public:
  TrialAttempt(const Job& job, const Engine& engine, const TwinSource& source)
      : Attempt(job, engine), source_(&source), budget_(job.budget) {}

  std::unique_ptr<Twin> run(const EngineOptions& options) {
    const StopReason stop = call_engine(options, budget_, *this);
    if (!twin_) {
      finish(stop, budget_);
    }
    return std::move(twin_);
  }

  void progress(const Progress& progress) override {
    Attempt::progress(progress);
    if (source_ == nullptr || progress.states < states_before_twin ||
        progress.phase != "exploring") {
      return;
    }
    try {
      twin_ = std::exchange(source_, nullptr)->twin(budget_);
    } catch (const NoTwin&) {
      return;
    }
    throw Stopped(StopReason::States);
  }

  void answer(std::size_t property, Answer answer) override {
    if (!twin_ || answer.verdict != Verdict::Unknown) {
      Attempt::answer(property, std::move(answer));
    }
  }
  void census(Census census) override {
    if (!twin_ || census.complete) {
      Attempt::census(std::move(census));
    }
  }
  void finding(Finding finding) override {
    if (!twin_) {
      Attempt::finding(std::move(finding));
    }
  }

 private:
  const TwinSource* source_;  ///< Null once it has been asked.
  Budget& budget_;
  std::unique_ptr<Twin> twin_;
};

}  // namespace

void race_with_twin(const Job& job, std::unique_ptr<Twin> twin,
                    std::span<const Contender> contenders) {
  TwinRace(job, std::move(twin)).run(contenders);
}

std::unique_ptr<Twin> run_until_large(const Job& job, const Engine& engine,
                                      const TwinSource& source) {
  return TrialAttempt(job, engine, source).run(job.options.engine_options);
}

}  // namespace doxa
