#pragma once

#include <functional>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/model/step_sink.hpp"

namespace doxa {

/// A sink that keeps everything it is given. clear() keeps its memory for the next state.
class StepList : public StepSink {
 public:
  struct Choice {
    std::size_t first_outcome = 0;
    std::size_t outcome_count = 0;
    std::size_t first_move = 0;
    std::size_t move_count = 0;
    Ratio cost;
  };

  /// With a budget, a list that grows past it throws Stopped.
  explicit StepList(std::size_t width, bool wants_choices = true, Budget* budget = nullptr);

  void clear();

  /// The number of outcomes, over all choices.
  std::size_t size() const;
  const Word* operator[](std::size_t outcome) const { return &words_[outcome * width()]; }
  bool contains(const Word* state) const;

  /// These three are filled only if the list wants choices.
  const std::vector<Choice>& choices() const { return choices_; }
  std::uint64_t weight(std::size_t outcome) const { return weights_[outcome]; }
  std::span<const std::uint32_t> moves(const Choice& choice) const;

  const std::vector<Hazard>& hazards() const { return hazards_; }
  /// False after a fault or a cutoff.
  bool is_complete() const;

  void report(const Hazard& hazard) override { hazards_.push_back(hazard); }
  void keep_alive() override;

 private:
  void on_full() override;
  void on_choice(std::span<const std::uint32_t> moves, const Ratio& cost) override;
  void on_outcome(std::uint64_t weight) override;

  Budget* budget_;
  std::vector<Word> words_;
  std::vector<Choice> choices_;
  std::vector<std::uint64_t> weights_;
  std::vector<std::uint32_t> moves_;
  std::vector<Hazard> hazards_;
};

/// For a model that may have more initial states, or steps from one state, than can be listed.
class BoundedList : public StepList {
 public:
  /// Throws Stopped once `allows` refuses the number of words that the list holds.
  BoundedList(std::size_t width, bool wants_choices, std::function<bool(std::size_t)> allows)
      : StepList(width, wants_choices), allows_(std::move(allows)) {}

  void keep_alive() override {
    if (!allows_(size() * width())) {
      throw Stopped(StopReason::States);
    }
  }

 private:
  std::function<bool(std::size_t)> allows_;
};

}  // namespace doxa
