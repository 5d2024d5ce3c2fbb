#pragma once

#include <functional>

#include "doxa/engine/explicit/reduce/stubborn_sets.hpp"
#include "doxa/model/inspector.hpp"

namespace doxa::checks_engine {

/// The steps of a space under partial-order reduction and forgetting, with nothing visible. Unlike
/// a ReducedStepper, it shows the states inside a merged step, and can expand any state wholly.
class Reducer {
 public:
  enum class Keep {
    Everything,  ///< Nothing is reduced.
    Choices,     ///< What each order of steps can still lead to.
    Ends,        ///< What each mover can do, and where runs can end.
  };

  /// The states that one step leads through, each a successor of the one before.
  using Trail = std::span<const State>;

  Reducer(const StateSpace& space, Inspector& inspector, Keep keep, Budget& budget);

  Keep keep() const { return groups_ ? keep_ : Keep::Everything; }
  bool has_partial_order() const { return reduction_.has_partial_order; }

  State forgotten(State state);
  /// Returns whether it has put off any step. `visit` must not call the reducer.
  bool expand(const Word* state, bool is_whole, std::vector<Hazard>& hazards,
              const std::function<void(Trail)>& visit);
  /// Adds to a run of the model the steps that stand for a reduced one, whose trail ends in `to`
  /// and, if that is given, begins with `first`.
  void follow(const State& to, Path& run, const State* first = nullptr);

 private:
  Stepper& stepper_;
  Keep keep_;
  explicit_engine::Reduction reduction_;
  std::unique_ptr<Partitioned> partitioned_;
  std::unique_ptr<GroupStepper> groups_;
  std::unique_ptr<explicit_engine::StubbornSets> stubborn_;
  std::vector<GroupId> movers_;
  StepList steps_;
  std::vector<State> trail_;
};

}  // namespace doxa::checks_engine
