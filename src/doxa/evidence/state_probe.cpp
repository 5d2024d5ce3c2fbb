#include "doxa/evidence/state_probe.hpp"

#include "doxa/base/interner.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_words_listed = std::size_t{1} << 18;
constexpr std::size_t states_between_looks = 16;

/// Lists the successors of `from`, or the initial states, and then theirs if it goes deep.
StateProbe probe(Stepper& stepper, const Word* from, bool goes_deep, std::size_t most,
                 const std::function<void()>& check_time) {
  StateProbe found;
  Interner seen;
  BoundedList steps(stepper.width(), false, [&](std::size_t words) {
    check_time();
    return words <= (goes_deep ? most_words_listed : 16 * most * stepper.width());
  });
  const auto keep_listed = [&] {
    found.end = found.end == StateProbe::End::Complete && !steps.is_complete()
                    ? StateProbe::End::Hazard
                    : found.end;
    for (std::size_t i = 0; i < steps.size() && seen.size() <= most; ++i) {
      if (seen.intern({steps[i], stepper.width()}) == found.states.size() && seen.size() <= most) {
        found.states.emplace_back(steps[i], steps[i] + stepper.width());
      }
    }
    found.end = seen.size() > most ? StateProbe::End::TooLarge : found.end;
    found.hazards = steps.hazards();
    steps.clear();
  };
  try {
    from == nullptr ? stepper.initial_states(steps) : stepper.expand(from, steps);
    keep_listed();
    for (Word id = 0; goes_deep && id < found.states.size() && seen.size() <= most; ++id) {
      if (id % states_between_looks == 0) {
        check_time();
      }
      stepper.expand(seen[id].data(), steps);
      keep_listed();
    }
  } catch (const Stopped& stopped) {
    keep_listed();
    found.end = stopped.reason() == StopReason::States ? StateProbe::End::TooLarge
                                                       : StateProbe::End::TooSlow;
  }
  return found;
}

}  // namespace

StateProbe probe_states(const StateSpace& space, std::size_t most, double seconds) {
  if (seconds <= 0) {
    return {StateProbe::End::TooSlow};
  }
  const double deadline = processor_seconds() + seconds;
  return probe(*space.stepper(), nullptr, true, most, [&] {
    if (processor_seconds() > deadline || interrupt_requested()) {
      throw Stopped(StopReason::Time);
    }
  });
}

StateProbe probe_successors(Stepper& stepper, const Word* state, std::size_t most, Budget& budget) {
  return probe(stepper, state, false, most, [&] { budget.check(); });
}

}  // namespace doxa
