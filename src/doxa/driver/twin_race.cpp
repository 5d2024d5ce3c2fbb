// The race is run on the twin, with a scoreboard of its own, and its results are then carried over.
// The engine that lists states is faster on the original. But it runs in a child process, where
// the original interns terms under ids that the parent lacks, so it sends states as their text.

#include "doxa/driver/twin_race.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "doxa/model/narrator.hpp"

namespace doxa {
namespace {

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
    const std::unique_ptr<Narrator> narrator = twin_.original().space().narrator();
    change_states(answer, [&](const State& state) {
      const std::string text = narrator->save(state.data());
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

/// Makes one of an engine's functions work on the original, although its task is about the twin.
std::function<void(const Task&)> on_original(std::function<void(const Task&)> work) {
  return [work = std::move(work)](const Task& task) {
    const auto& twin = dynamic_cast<const Twin&>(task.model);
    SavingObserver saver(twin, task.observer);
    work({twin.original(), task.properties, task.fairness, task.options, task.budget, saver});
    saver.send_probes();
  };
}

class TwinRace {
 public:
  TwinRace(const Job& job, std::unique_ptr<Twin> twin, std::span<const Contender> provers)
      : job_(job),
        provers_(provers),
        twin_(*twin),
        subject_{std::move(twin), {}, job.subject.fairness} {}

  void run(std::span<const Contender> given) {
    std::vector<Contender> contenders(given.begin(), given.end());
    for (Contender& contender : contenders) {
      if (const Engine& own = *contender.engine; !own.symbolic) {
        lister_ = {own.name, false, on_original(own.check), on_original(own.explore)};
        contender.engine = &lister_;
      }
    }
    const double started = job_.budget.elapsed_seconds();
    Scoreboard board(job_.catalogue.size());
    Job race_job = job_.about(subject_, job_.catalogue, job_.budget, board);
    race_job.goal = job_.goal;
    race_job.properties = job_.open_properties();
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
    const std::unique_ptr<Narrator> narrator = twin_.original().space().narrator();
    const auto from_twin = [&](const State& state) { return twin_.original_state(state); };
    const auto from_text = [&](const State& text) {
      std::optional<State> state = narrator->load(std::string(text.begin(), text.end()));
      if (!state) {
        throw InternalError("a state that an engine saved does not load");
      }
      return std::move(*state);
    };
    for (const std::size_t property : race_job.properties) {
      auto [answer, engine, confirmed_by] = board.entries[property];
      if (engine == lister_.name) {
        change_states(answer, from_text);
      } else {
        change_states(answer, from_twin);
      }
      job_.board.answer(property, std::move(answer), engine, 1);
    }
    if (board.census) {
      job_.board.count(*board.census, board.census_engine);
    }
    // A cutoff of the twin says nothing of a model that another engine has seen whole.
    for (Remark remark : board.is_counted() ? std::vector<Remark>() : board.remarks) {
      if (remark.path) {
        change_states(*remark.path, from_twin);
      }
      job_.board.remark(std::move(remark));
    }
  }

  void settle_findings(const Scoreboard& board, double seconds) {
    twin_.look_around();
    std::vector<Truth> reached = twin_.probes_seen(false);
    for (const Finding& listed : board.findings) {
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

    Budget budget(limits);
    Scoreboard board(claims.size());
    Job proof = job_.about(subject_, claims, budget, board);
    proof.properties = open;
    proof.options.bound.reset();
    subject_.fairness.clear();
    race(proof, provers_);
    for (const std::size_t probe : open) {
      if (board.is_decided(probe)) {
        reached[probe] = truth_of(board.entries[probe].answer.verdict == Verdict::Violated);
      }
    }
    if (board.is_counted()) {
      job_.board.count(*board.census, board.census_engine);
    }
  }

  const Job& job_;
  std::span<const Contender> provers_;
  const Twin& twin_;
  Subject subject_;
  Engine lister_;
};

/// An attempt that gives way once the model proves large, if it has a twin.
class TrialAttempt : public Attempt {
 public:
  TrialAttempt(const Job& job, const Engine& engine, const TwinSource& source)
      : Attempt(job, engine), source_(&source), budget_(job.budget) {}

  std::unique_ptr<Twin> run() {
    const Reason limit = call_engine(*this);
    if (!twin_) {
      finish(limit);
    }
    return std::move(twin_);
  }

  void progress(const Progress& progress) override {
    Attempt::progress(progress);
    if (source_ == nullptr || progress.states < states_before_twin || !progress.is_listing) {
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
                    std::span<const Contender> contenders, std::span<const Contender> provers) {
  TwinRace(job, std::move(twin), provers).run(contenders);
}

std::unique_ptr<Twin> run_until_large(const Job& job, const Engine& engine,
                                      const TwinSource& source) {
  return TrialAttempt(job, engine, source).run();
}

}  // namespace doxa
