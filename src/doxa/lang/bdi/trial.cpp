#include "doxa/lang/bdi/trial.hpp"

#include <algorithm>
#include <tuple>

namespace doxa::bdi {
namespace {

constexpr std::size_t max_needs = 128;
constexpr std::size_t max_rounds = 8;
constexpr std::size_t max_runs = 16;
/// In one round, and in one run.
constexpr std::size_t max_steps = 20'000;
constexpr std::size_t max_run_length = 10'000;

void run_at_random(const StateSpace& space, std::uint64_t seed) {
  const std::unique_ptr<Stepper> stepper = space.stepper();
  Random random(seed);
  State next(space.width());
  std::vector<Hazard> hazards;
  for (std::size_t run = 0, steps = 0; run < max_runs && steps < max_steps; ++run) {
    std::optional<State> state = stepper->sample_initial(random);
    for (const std::size_t last = steps + max_run_length;
         state && steps < last && stepper->sample_step(state->data(), random, next.data(), hazards);
         ++steps) {
      state->swap(next);
      hazards.clear();
    }
  }
}

}  // namespace

void Trial::note(Need need) {
  const auto key = [](const Need& each) {
    return std::tie(each.kind, each.program, each.name, each.child, each.file, each.classes);
  };
  const auto is_same = [&](const Need& other) { return key(other) == key(need); };
  if (!is_full() && std::ranges::none_of(needs_, is_same)) {
    needs_.push_back(std::move(need));
  }
}

bool Trial::is_full() const {
  return needs_.size() == max_needs;
}

bool Trial::uses_up(const Model& model) {
  if (!is_asked_ || is_over_) {
    return false;
  }
  const std::size_t known = needs_.size();
  is_running_ = true;
  run_at_random(model.space(), ++rounds_);
  is_running_ = false;
  is_over_ = needs_.size() == known || is_full() || rounds_ == max_rounds;
  return true;
}

}  // namespace doxa::bdi
