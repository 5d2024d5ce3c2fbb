#pragma once

#include <vector>

#include "doxa/engine/sat/bmc/search.hpp"
#include "doxa/model/system/invariant.hpp"
#include "doxa/model/system/sat_solver.hpp"

namespace doxa::sat_engine {

/// Decides whether a state that meets a condition is reachable. It works in slices, as Search does.
class Ic3 {
 public:
  Ic3(Machine& machine, Bit target, bool reduce);

  /// Found if the target is reachable, and Exhausted if it is not.
  Status advance();

  /// No path of fewer steps reaches the target.
  std::size_t depth() const { return frames_.size() - 1; }
  /// After Found: a shortest path to the target.
  std::vector<Snapshot> path() const;
  /// After Exhausted: an inductive invariant that excludes the target.
  InductiveInvariant invariant() const;

 private:
  /// A conjunction of bits of the present state, in rising order.
  using Cube = std::vector<Bit>;

  /// Every state of the cube leads to the target, if it is given the choices in `inputs`.
  struct Obligation {
    Cube cube;
    std::size_t frame = 0;
    std::vector<bool> inputs;  ///< By gate. The obligation below on the stack comes next.
  };

  struct Frame {
    Bit is_active;
    std::vector<Cube> blocked;  ///< Those that are blocked here, and in no later frame.
  };

  Bit next(Bit present) const;
  std::vector<Bit> activate(std::size_t frame) const;
  void add_frame();
  Obligation obligation_from_solution(std::vector<Bit> roots, std::size_t frame);
  bool meets_initial(const Cube& cube);
  bool has_predecessor(const Cube& cube, std::size_t frame);
  Cube needed_part(const Cube& cube);
  Cube generalise(Cube cube, std::size_t frame);
  void block(const Cube& cube, std::size_t frame);
  Status discharge();
  Status propagate();

  Problem problem_;
  StepPlan plan_;
  Unrolling step_;
  Bit target_;
  std::vector<Bit> step_demands_;
  std::vector<Slot> slot_by_gate_;
  std::vector<double> activity_;  ///< By gate: how often lemmas have needed it of late.
  SatSolver solver_;
  SatSolver initial_solver_;

  /// Frame 0 holds the initial states, and frame i all that are reachable in up to i steps.
  std::vector<Frame> frames_;
  std::vector<Obligation> obligations_;
  std::size_t propagating_ = 0;  ///< The frame whose lemmas are being pushed; 0 if none is.
  std::size_t closed_frame_ = 0;
};

}  // namespace doxa::sat_engine
