#pragma once

#include <memory>
#include <mutex>

#include "doxa/lang/can/coverage.hpp"
#include "doxa/lang/can/growth.hpp"
#include "doxa/model/partitioned.hpp"
#include "doxa/model/state_space.hpp"

namespace doxa::can {

class IntentionStepper : public Stepper {
 public:
  using Stepper::Stepper;

  /// The part of expand() that is due to one member of the state. For a program without an
  /// environment or a limit on leads.
  virtual void expand_intention(const Word* state, Word intention, StepSink& sink) = 0;
};

/// The states that a program can reach from one belief base.
class Space : public StateSpace, public PartitionSource {
 public:
  Space(Layout& layout, const Base& base) : layout_(layout), base_(base), coverage_(layout.terms) {}

  std::size_t width() const override { return layout_.width(); }
  Traits traits() const override;
  std::vector<std::string> agents() const override { return {"agent"}; }
  std::unique_ptr<Stepper> stepper() const override;
  std::unique_ptr<Narrator> narrator() const override;
  std::vector<Finding> findings(bool complete) const override;
  std::string explain_growth() const override;
  std::vector<PlanLibrary> plan_libraries() const override;
  /// In partition/intentions.cpp.
  std::unique_ptr<Partitioned> partitioned() const override;

  // For the steppers and the twin.
  std::unique_ptr<IntentionStepper> intention_stepper() const;
  const Base& base() const { return base_; }
  Layout& layout() const { return layout_; }
  Layout::Words initial_state() const { return layout_.initial_state(base_); }
  /// Worked out when a search first posts a recursive event inside a plan.
  Growth growth(StepSink& sink) const;
  Coverage coverage() const;
  /// By probe.
  void add_coverage(std::span<const Truth> reached) const;

 private:
  Layout& layout_;
  const Base& base_;
  mutable std::mutex mutex_;
  mutable Coverage coverage_;
  mutable std::optional<Growth> growth_;
};

}  // namespace doxa::can
