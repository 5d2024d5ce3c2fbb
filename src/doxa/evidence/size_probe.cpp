#include "doxa/evidence/size_probe.hpp"

#include <ctime>

#include "doxa/base/interner.hpp"

namespace doxa::html {
namespace {

constexpr std::size_t most_words_listed = std::size_t{1} << 18;
constexpr std::size_t states_between_looks = 16;

/// A model may have more initial states, or more steps from one state, than can be listed.
class ShortList : public StepList {
 public:
  ShortList(std::size_t width, double deadline) : StepList(width, false), deadline_(deadline) {}

  void keep_alive() override {
    if (size() * width() > most_words_listed) {
      throw Stopped(StopReason::States);
    }
    if (processor_seconds() > deadline_ || interrupt_requested()) {
      throw Stopped(StopReason::Time);
    }
  }

 private:
  double deadline_;
};

}  // namespace

double processor_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

Survey survey(const StateSpace& space, std::size_t most_states, double seconds) {
  if (seconds <= 0) {
    return {Survey::End::TooSlow};
  }
  ShortList steps(space.width(), processor_seconds() + seconds);
  const std::unique_ptr<Stepper> stepper = space.stepper();
  Interner states;
  bool met_hazard = false;
  const auto keep_listed = [&] {
    met_hazard = met_hazard || !steps.is_complete();
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (states.intern({steps[i], space.width()}) >= most_states) {
        throw Stopped(StopReason::States);
      }
    }
    steps.clear();
  };
  try {
    stepper->initial_states(steps);
    keep_listed();
    for (Word id = 0; id < states.size(); ++id) {
      if (id % states_between_looks == 0) {
        steps.keep_alive();
      }
      stepper->expand(states[id].data(), steps);
      keep_listed();
    }
  } catch (const Stopped& stopped) {
    const bool is_large = stopped.reason() == StopReason::States;
    return {is_large ? Survey::End::TooLarge : Survey::End::TooSlow, states.size()};
  }
  return {met_hazard ? Survey::End::Hazard : Survey::End::Complete, states.size()};
}

}  // namespace doxa::html
