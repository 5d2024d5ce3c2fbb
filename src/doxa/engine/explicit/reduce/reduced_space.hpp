#pragma once

#include <functional>
#include <limits>

#include "doxa/engine/explicit/reduce/canonizer.hpp"
#include "doxa/engine/explicit/reduce/duty_roster.hpp"
#include "doxa/engine/explicit/reduce/stubborn_sets.hpp"
#include "doxa/engine/explicit/reduce/subsumption.hpp"

namespace doxa::explicit_engine {

/// A model under a reduction. A state is one of the model's, after forget() and a renaming, and
/// then the roster. A step is one of the model's, with those that were merged into it.
class ReducedSpace final : public StateSpace {
 public:
  /// Holds where the roster is complete, and so stands for all the duties.
  static constexpr AtomId duties_met = std::numeric_limits<AtomId>::max();
  /// Holds where some enabled group is put off.
  static constexpr AtomId puts_off = duties_met - 1;

  ReducedSpace(const StateSpace& model, const Partitioned& partitioned, Reduction reduction);

  std::size_t width() const override { return width_; }
  Traits traits() const override { return model_.traits(); }
  std::vector<std::string> agents() const override { return model_.agents(); }
  std::unique_ptr<Stepper> stepper() const override;
  std::string explain_growth() const override { return model_.explain_growth(); }

  const Partitioned& partitioned() const { return partitioned_; }
  const Reduction& reduction() const { return reduction_; }
  /// Null unless the model hides steps. A state that another covers has one step, to that other.
  Subsumption* subsumption() const { return subsumption_.get(); }

 private:
  const StateSpace& model_;
  const Partitioned& partitioned_;
  Reduction reduction_;
  std::size_t width_;
  std::unique_ptr<Subsumption> subsumption_;
};

class ReducedStepper final : public Stepper {
 public:
  /// How a state of the reduced space came about.
  struct Trail {
    struct Step {
      GroupId group = 0;
      State state;  ///< The model's, after forget().
    };
    std::vector<Step> steps;
    Permutation renaming;
  };

  explicit ReducedStepper(const ReducedSpace& space);

  void initial_states(StepSink& sink) override;
  void expand(const Word* state, StepSink& sink) override;
  Truth evaluate(const Word* state, AtomId atom) override;
  void view(const Word* state, AgentId agent, std::vector<Word>& seen) override {
    model_.view(state, agent, seen);
  }

  GroupStepper& groups() { return *groups_; }
  /// Writes the state that stands for an initial state of the model.
  void reduce_initial(const Word* initial, Word* state, Trail* trail = nullptr);
  /// Nothing if there is no such step.
  std::optional<Trail> trail_of(const State& from, const State& to);
  /// That of a step which goes first in a state that puts others off.
  std::uint64_t site_of(const Word* state);

 private:
  /// `take` is called with each successor in `next_`, and may end the listing by returning false.
  template <typename Take>
  void list_successors(const Word* state, StepSink& sink, Trail* trail, const Take& take);
  /// If so, its cover is in `next_`.
  bool is_covered(const Word* state);
  void follow(GroupId group, Trail* trail);
  void write_renamed(Word* state, Trail* trail);

  const ReducedSpace& space_;
  std::unique_ptr<GroupStepper> groups_;
  Stepper& model_;
  std::size_t agents_;
  StubbornSets stubborn_;
  Canonizer canonizer_;
  DutyRoster roster_;
  std::vector<GroupId> movers_;
  StepList steps_;
  State roster_before_;
  State next_;
};

}  // namespace doxa::explicit_engine
