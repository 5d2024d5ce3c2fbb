#include "doxa/lang/bdi/trial.hpp"

#include <algorithm>
#include <tuple>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi {
namespace {

constexpr std::size_t max_needs = 128;
/// Where there are more, runs will be cut off whatever is loaded, and should come to that soon.
constexpr std::size_t needs_kept_of_too_many = 8;
constexpr std::size_t max_rounds = 8;
constexpr std::size_t max_runs = 32;
/// Steps that find no new need: in a row, before a run is given up; and in all of a round.
constexpr std::size_t run_patience = 1500;
constexpr std::size_t round_patience = 3000;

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

void Trial::run_at_random(const StateSpace& space) {
  const std::unique_ptr<Stepper> stepper = space.stepper();
  Random random(rounds_);
  State next(space.width());
  std::vector<Hazard> hazards;
  for (std::size_t run = 0, wasted = 0; run < max_runs && wasted < round_patience; ++run) {
    std::optional<State> state = stepper->sample_initial(random);
    std::size_t idle = 0;
    for (std::size_t known = needs_.size();
         state && idle < run_patience &&
         stepper->sample_step(state->data(), random, next.data(), hazards);
         known = needs_.size()) {
      idle = needs_.size() == known ? idle + 1 : 0;
      state->swap(next);
      hazards.clear();
    }
    // A step that is cut off can have been costly, and the next run is likely to meet it too.
    wasted += contains(hazards, Hazard::Kind::Cutoff, &Hazard::kind) ? run_patience : idle;
    hazards.clear();
  }
}

bool Trial::uses_up(const Model& model) {
  if (!is_asked_ || is_over_) {
    return false;
  }
  const std::size_t known = needs_.size();
  is_running_ = true;
  ++rounds_;
  run_at_random(model.space());
  is_running_ = false;
  is_over_ = needs_.size() == known || is_full() || rounds_ == max_rounds;
  needs_.resize(is_full() ? needs_kept_of_too_many : needs_.size());
  return true;
}

}  // namespace doxa::bdi
