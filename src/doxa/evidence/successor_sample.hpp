#pragma once

#include <functional>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/model/state_space.hpp"

namespace doxa {

/// The first few different states that a model lists, however many it has.
class SuccessorSample : public StepSink {
 public:
  SuccessorSample(std::size_t width, std::size_t most, Budget& budget)
      : StepSink(width, false), most_(most), budget_(budget) {}

  std::vector<State> states;
  std::vector<Hazard> hazards;

  /// Returns whether there may be more than it kept.
  bool fill(const std::function<void(StepSink&)>& list);

  void report(const Hazard& hazard) override { hazards.push_back(hazard); }
  void keep_alive() override { budget_.check(); }

 private:
  void on_full() override;
  void keep_written();

  std::size_t most_;
  Budget& budget_;
  State written_;
};

}  // namespace doxa
