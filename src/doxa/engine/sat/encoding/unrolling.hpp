#pragma once

#include <vector>

#include "doxa/engine/sat/encoding/step_plan.hpp"

namespace doxa::sat_engine {

/// A SAT problem under construction: a circuit, and bits of it that must be true.
struct Problem {
  explicit Problem(Machine& pattern) : machine(pattern), copier(pattern.circuit(), circuit) {}

  void demand(Bit bit) {
    if (bit != Circuit::yes) {
      demands.push_back(bit);
    }
  }
  void demand_if(Bit premise, Bit conclusion) { demand(circuit.implies(premise, conclusion)); }
  /// Makes `copier` read the machine's bits in `state`, with choices of their own.
  void look_at(const std::vector<Bit>& state);
  /// Inputs for the slots, and constants for those that all initial states agree on.
  std::vector<Bit> initial_state();
  /// Inputs for the slots, and constants for the frozen ones.
  std::vector<Bit> any_state();

  Machine& machine;
  Circuit circuit;
  Substitution copier;
  std::vector<Bit> demands;
};

/// A symbolic path that grows a step at a time. It may end early, so its demands can always be met,
/// and it stands for all paths of up to its length. The states after its end mean nothing.
class Unrolling {
 public:
  /// A move that may happen in a step.
  struct Firing {
    const Move* move = nullptr;
    Bit fires;
    std::vector<Bit> values;  ///< For the move's writes.
  };

  /// The problem and the plan must outlive it.
  Unrolling(Problem& problem, const StepPlan& plan, std::vector<Bit> start);

  std::size_t length() const { return steps_.size(); }
  const std::vector<Bit>& state(std::size_t position) const { return states_[position]; }
  /// An input: the path goes on from this position. There is one for the last position too.
  Bit goes_on(std::size_t position) const { return goes_on_[position]; }
  /// In the order in which they happen.
  const std::vector<Firing>& step(std::size_t position) const { return steps_[position]; }

  void extend();

  /// The states that a solution passes through in its first `steps` steps, with shared steps taken
  /// apart. `positions` receives the index of each state between steps.
  std::vector<State> states_in(const std::vector<bool>& values, std::size_t steps,
                               std::vector<std::size_t>& positions) const;
  Snapshot snapshot_in(const std::vector<bool>& values, std::size_t position) const;

 private:
  bool offer(const Move& move, std::vector<Firing>& step);
  void apply(const Firing& firing, Bit condition, std::vector<Bit>& state);

  Problem& problem_;
  const StepPlan& plan_;
  std::vector<std::vector<Bit>> states_;
  std::vector<Bit> goes_on_;
  std::vector<std::vector<Firing>> steps_;
};

}  // namespace doxa::sat_engine
