#pragma once

// Where a thread's step ends is found by trial runs on copies of the machine, which record nothing.
// So it is the same whether or not a story is being told.

#include "doxa/java/machine/state.hpp"

namespace doxa::java {

/// Follows a trial run.
class Tracer {
 public:
  Tracer() = default;
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  virtual ~Tracer() = default;

  /// False ends the run.
  virtual bool passes_boundary(MachineState& trial) = 0;
  /// `object` is null for a static field. A monitor has the address of its object.
  virtual void note(MachineState& trial, Ref object, std::uint32_t address, Access access) = 0;

  /// A copy of `from` for a trial run. It never collects, so objects keep their addresses.
  MachineState& copy(MachineState& owner, std::size_t index, const MachineState& from);
};

/// Finds that a run has come back to a state, as in Brent's algorithm: a mark moves on at every
/// power of two of jumps back. It also moves to any loop further out, so the place that is found
/// does not depend on where the run began. Heaps are compared only if place and numbers are equal.
class SpinDetector {
 public:
  /// At each boundary.
  bool has_repeated(MachineState& trial);

 private:
  std::uint32_t jumps_ = 0;
  int tries_ = 0;  ///< Comparisons of heaps that this mark is still worth.
  std::pair<std::size_t, std::uint32_t> place_;  ///< Less is further out.
  std::vector<std::uint64_t> numbers_;
  std::vector<Word> snapshot_;
};

/// For the first `ready` strands, which are those that can run, the boundary at which the next step
/// is to end, or `none`.
std::vector<std::uint32_t> plan_steps(MachineState& state, std::span<const Ref> strands,
                                      std::size_t ready, bool is_watched);
/// Whether the running thread touches nothing that another can, from here until it sleeps or ends.
bool rest_is_private(MachineState& state);
/// If the running thread is in a loop that changes nothing, the boundary at which it is to yield.
std::uint32_t end_of_spin(MachineState& state, std::int64_t instructions);

}  // namespace doxa::java
