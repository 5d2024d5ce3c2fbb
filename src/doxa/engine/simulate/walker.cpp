#include "doxa/engine/simulate/walker.hpp"

#include <algorithm>

#include "doxa/engine/simulate/run_reading.hpp"

namespace doxa::simulate {
namespace {

using Outcome = Observation::Outcome;

/// A loop is looked for among this many states after a property was broken.
constexpr std::size_t most_states_remembered = 2000;

}  // namespace

std::optional<State> Scheduler::start(Stepper& stepper, Random& random) {
  return stepper.sample_initial(random);
}

Scheduler::Move Scheduler::step(Stepper& stepper, const State& state, Random& random, State& next,
                                std::vector<Hazard>& hazards) {
  return stepper.sample_step(state.data(), random, next.data(), hazards) ? Move::Taken : Move::None;
}

Walker::Walker(const Setup& setup)
    : setup_(setup),
      stops_repeat_(setup.space.traits().stops_repeat),
      stepper_(setup.space.stepper()) {
  for (std::size_t i = 0; i < setup.properties.size(); ++i) {
    add_monitor(i);
  }
}

void Walker::add_monitor(std::size_t property) {
  const Formula& formula = setup_.properties[property].formula;
  if (const std::optional<RunReading> reading = read_on_runs(formula)) {
    const bool prefix_refutes =
        setup_.fairness.empty() && (stops_repeat_ || !reading->needs_endless_run);
    monitored_.push_back(
        {property, Monitor(reading->path), Monitored::Claim::EveryRun, prefix_refutes});
  } else if (const std::optional<RunReading> opposite = read_on_runs(negation(formula))) {
    monitored_.push_back({property, Monitor(negation(opposite->path)), Monitored::Claim::SomeRun});
  } else if (formula.op() == Op::Measure && is_linear(formula.operand()) &&
             formula.measure().quantity == Measure::Quantity::Probability) {
    monitored_.push_back({property, Monitor(formula.operand()), Monitored::Claim::Probability,
                          false, formula.measure().steps});
  }
}

RunRecord Walker::walk(std::uint64_t number, Scheduler& scheduler) {
  record_ = {number, Ending::NoStart, 0, std::vector<Observation>(setup_.properties.size())};
  seen_.clear();
  fairness_met_at_.assign(setup_.fairness.size(), std::nullopt);
  for (Monitored& monitored : monitored_) {
    monitored.monitor.restart();
  }
  Random random(setup_.seed, number);
  if (std::optional<State> state = scheduler.start(*stepper_, random)) {
    record_.ending = take_steps(*state, random, scheduler);
    conclude(*state, scheduler);
  }
  return std::move(record_);
}

Ending Walker::take_steps(State& state, Random& random, Scheduler& scheduler) {
  State next(state.size());
  while (true) {
    scheduler.arrived(state, record_.steps);
    if (!observe(state, scheduler) && !monitored_.empty() && !scheduler.wants_whole_run()) {
      return Ending::Decided;
    }
    if (record_.steps == setup_.step_limit && setup_.step_limit > 0) {
      return Ending::StepLimit;
    }
    if (setup_.budget.poll() != StopReason::None) {
      return Ending::Quit;
    }
    hazards_.clear();
    const Scheduler::Move move = scheduler.step(*stepper_, state, random, next, hazards_);
    note_hazards();
    if (move == Scheduler::Move::Quit) {
      return Ending::Quit;
    }
    if (move == Scheduler::Move::None) {
      return std::ranges::any_of(hazards_, &Hazard::hides_steps) ? Ending::Fault : Ending::Stop;
    }
    state.swap(next);
    ++record_.steps;
  }
}

bool Walker::observe(const State& state, Scheduler& scheduler) {
  bool is_open = false;
  bool has_suspects = false;
  for (Monitored& monitored : monitored_) {
    Observation& observation = record_.observations[monitored.property];
    if (observation.outcome == Outcome::Unmonitored) {
      if (monitored.monitor.observe(state.data(), *stepper_) == Monitor::Status::Open &&
          monitored.horizon != record_.steps) {
        is_open = true;
        continue;
      }
      decide(monitored, monitored.monitor.value_at_rest(), true);
      if (observation.is_suspect) {
        scheduler.broke(setup_.properties[monitored.property]);
      }
      if (observation.is_suspect && monitored.prefix_refutes) {
        observation = {Outcome::NotMet, Occurrence{record_.number, record_.steps}};
      }
    }
    has_suspects = has_suspects || observation.is_suspect;
  }
  return (has_suspects && seek_fair_loop(state)) || is_open;
}

void Walker::decide(const Monitored& monitored, Truth value, bool is_final) {
  Observation& observation = record_.observations[monitored.property];
  if (value == Truth::Unknown) {
    observation.outcome = Outcome::Lost;
  } else if (value == Truth::True) {
    observation.outcome = is_final ? Outcome::Met : Outcome::MetSoFar;
  } else {
    observation.outcome = is_final ? Outcome::NotMet : Outcome::NotMetSoFar;
    observation.is_suspect = is_final && monitored.claim == Monitored::Claim::EveryRun;
  }
}

bool Walker::meets(const State& state, const Formula& condition) {
  return condition.is_first_order() && evaluate(condition, state.data(), *stepper_) == Truth::True;
}

void Walker::note_hazards() {
  for (Hazard& hazard : hazards_) {
    const auto is_same = [&](const auto& known) { return known.first.message == hazard.message; };
    if (std::ranges::none_of(record_.hazards, is_same)) {
      record_.hazards.emplace_back(hazard, Occurrence{record_.number, record_.steps});
    }
  }
}

/// A run that returns to a state, having met every fairness condition on the way, can go round for
/// ever. Returns whether the search goes on.
bool Walker::seek_fair_loop(const State& state) {
  const auto earlier = seen_.find(state);
  if (earlier != seen_.end() &&
      std::ranges::all_of(fairness_met_at_, [&](auto at) { return at >= earlier->second; })) {
    const std::uint64_t loop = earlier->second;
    seen_.clear();
    // The lasso ends with the repeated state, so that it holds all that the monitors have seen.
    confirm_suspects({record_.number, record_.steps, loop + 1});
    return false;
  }
  for (std::size_t i = 0; i < setup_.fairness.size(); ++i) {
    if (meets(state, setup_.fairness[i])) {
      fairness_met_at_[i] = record_.steps;
    }
  }
  if (seen_.size() >= most_states_remembered) {
    return false;
  }
  seen_.emplace(state, record_.steps);
  return true;
}

void Walker::confirm_suspects(const Occurrence& lasso) {
  for (Observation& observation : record_.observations) {
    if (observation.is_suspect) {
      observation = {Outcome::NotMet, lasso};
    }
  }
}

void Walker::conclude(const State& state, Scheduler& scheduler) {
  const bool stays = record_.ending == Ending::Stop && stops_repeat_;
  for (const Monitored& monitored : monitored_) {
    const Observation& observation = record_.observations[monitored.property];
    if (observation.outcome == Outcome::Unmonitored) {
      const bool is_lost = record_.ending == Ending::Fault;
      decide(monitored, is_lost ? Truth::Unknown : monitored.monitor.value_at_rest(), stays);
      if (observation.is_suspect) {
        scheduler.broke(setup_.properties[monitored.property]);
      }
    }
  }
  const auto is_met_here = [&](const Formula& condition) { return meets(state, condition); };
  if (stays && std::ranges::all_of(setup_.fairness, is_met_here)) {
    confirm_suspects({record_.number, record_.steps, record_.steps});
  }
}

Path Walker::retrace(const Occurrence& occurrence) {
  Random random(setup_.seed, occurrence.run);
  Path path{{stepper_->sample_initial(random).value()}, occurrence.loop};
  State next(setup_.space.width());
  while (path.states.size() <= occurrence.steps) {
    hazards_.clear();
    if (!stepper_->sample_step(path.states.back().data(), random, next.data(), hazards_)) {
      throw InternalError("a random run could not be repeated from its seed");
    }
    path.states.push_back(next);
  }
  return path;
}

}  // namespace doxa::simulate
