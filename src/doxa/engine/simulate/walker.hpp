#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/engine/simulate/monitor.hpp"
#include "doxa/model/answer.hpp"
#include "doxa/model/model.hpp"

namespace doxa::simulate {

/// What to simulate. Run number i takes its random choices from stream i of the seed.
struct Setup {
  const StateSpace& space;
  std::span<const Property> properties;
  std::span<const Formula> fairness;
  std::uint64_t seed = 0;
  std::uint64_t step_limit = 0;  ///< 0 for none.
  Budget& budget;
};

/// The first steps of a numbered run, which can be had again from the seed.
struct Occurrence {
  std::uint64_t run = 0;
  std::uint64_t steps = 0;
  std::optional<std::uint64_t> loop;

  auto operator<=>(const Occurrence&) const = default;
};

/// How a property fared on one run.
struct Observation {
  enum class Outcome {
    Unmonitored,  ///< It is not about single runs.
    Met,
    NotMet,
    MetSoFar,     ///< Undecided, but met if the last state stayed for ever.
    NotMetSoFar,  ///< Undecided, and not met in that case.
    Lost,         ///< A fault came first.
  };
  static constexpr std::size_t outcome_count = 6;

  Outcome outcome = Outcome::Unmonitored;
  std::optional<Occurrence> refutation;  ///< Proves that the property is violated.
  /// The run breaks a claim about all runs, but was not seen to extend to an endless, fair one.
  bool is_suspect = false;
};

enum class Ending { NoStart, StepLimit, Stop, Fault, Decided, Quit };

struct RunRecord {
  std::uint64_t number = 0;
  Ending ending = Ending::NoStart;
  std::uint64_t steps = 0;
  std::vector<Observation> observations;               ///< By property.
  std::vector<std::pair<Hazard, Occurrence>> hazards;  ///< Each message once.
};

/// Steers a run and observes it. By default, it chooses at random and sees nothing.
class Scheduler {
 public:
  enum class Move { Taken, None, Quit };

  virtual ~Scheduler() = default;

  virtual std::optional<State> start(Stepper& stepper, Random& random);
  virtual Move step(Stepper& stepper, const State& state, Random& random, State& next,
                    std::vector<Hazard>& hazards);
  virtual void arrived(const State& /*state*/, std::uint64_t /*position*/) {}
  /// Whatever follows, this run does not meet a property that speaks of all runs.
  virtual void broke(const Property& /*property*/) {}
  /// Whether the run should go on after it has decided every property.
  virtual bool wants_whole_run() const { return false; }
};

/// Makes runs and monitors the properties on them. For one thread.
class Walker {
 public:
  explicit Walker(const Setup& setup);

  Stepper& stepper() { return *stepper_; }

  /// A limit of the budget ends the run with Ending::Quit.
  RunRecord walk(std::uint64_t number, Scheduler& scheduler);
  /// Repeats the start of a run that was steered at random.
  Path retrace(const Occurrence& occurrence);

 private:
  struct Monitored {
    std::size_t property = 0;
    Monitor monitor;
    enum class Claim { EveryRun, SomeRun, Probability } claim = Claim::EveryRun;
    bool prefix_refutes = false;
    std::optional<std::uint64_t> horizon;  ///< The property looks only this many steps ahead.
  };

  void add_monitor(std::size_t property);
  Ending take_steps(State& state, Random& random, Scheduler& scheduler);
  /// Returns whether anything is still to be learnt from this run.
  bool observe(const State& state, Scheduler& scheduler);
  void decide(const Monitored& monitored, Truth value, bool is_final);
  bool meets(const State& state, const Formula& condition);
  void note_hazards();
  bool seek_fair_loop(const State& state);
  void confirm_suspects(const Occurrence& lasso);
  void conclude(const State& state, Scheduler& scheduler);

  const Setup& setup_;
  bool stops_repeat_;
  std::unique_ptr<Stepper> stepper_;
  std::vector<Monitored> monitored_;

  RunRecord record_;
  std::vector<Hazard> hazards_;
  /// The states since a property first became suspect, and their positions.
  std::map<State, std::uint64_t> seen_;
  std::vector<std::optional<std::uint64_t>> fairness_met_at_;
};

}  // namespace doxa::simulate
