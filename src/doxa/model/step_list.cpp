#include "doxa/model/step_list.hpp"

#include <algorithm>

namespace doxa {

StepList::StepList(std::size_t width, bool wants_choices, Budget* budget)
    : StepSink(width, wants_choices), budget_(budget), words_(4 * width) {
  clear();
}

void StepList::clear() {
  set_buffer(words_.data(), words_.data() + words_.size());
  choices_.clear();
  weights_.clear();
  moves_.clear();
  hazards_.clear();
}

std::size_t StepList::size() const {
  return static_cast<std::size_t>(next_slot() - words_.data()) / width();
}

bool StepList::contains(const Word* state) const {
  for (const Word* listed = words_.data(); listed != next_slot(); listed += width()) {
    if (std::equal(state, state + width(), listed)) {
      return true;
    }
  }
  return false;
}

std::span<const std::uint32_t> StepList::moves(const Choice& choice) const {
  return std::span(moves_).subspan(choice.first_move, choice.move_count);
}

bool StepList::is_complete() const {
  return std::ranges::none_of(hazards_, &Hazard::hides_steps);
}

void StepList::keep_alive() {
  if (budget_ != nullptr) {
    budget_->check();
  }
}

void StepList::on_full() {
  keep_alive();
  const std::size_t used = words_.size();
  if (budget_ != nullptr && !budget_->has_room_for(2 * used * sizeof(Word))) {
    throw Stopped(StopReason::Memory);
  }
  words_.resize(2 * used);
  set_buffer(words_.data() + used, words_.data() + words_.size());
}

void StepList::on_choice(std::span<const std::uint32_t> moves, const Ratio& cost) {
  keep_alive();
  choices_.push_back({weights_.size(), 0, moves_.size(), moves.size(), cost});
  moves_.insert(moves_.end(), moves.begin(), moves.end());
}

void StepList::on_outcome(std::uint64_t weight) {
  ++choices_.back().outcome_count;
  weights_.push_back(weight);
}

}  // namespace doxa
