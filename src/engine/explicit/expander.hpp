#pragma once

#include <array>
#include <memory>
#include <vector>

#include "doxa/engine/explicit/state_store.hpp"

namespace doxa::explicit_engine {

/// A hazard, and the earliest state known to have it: no_state if the initial states do.
struct Sighting {
  Hazard hazard;
  StateId state = no_state;
};

/// Adds a sighting, unless its message is there already or there are plenty of its kind.
void note_sighting(std::vector<Sighting>& sightings, const Hazard& hazard, StateId state);

/// What came of expanding some consecutive states.
struct Expansion {
  bool finished = false;
  std::vector<StateId> targets;     ///< As EdgeLists has them. Empty unless edges are kept.
  std::vector<std::uint64_t> ends;  ///< Where each state's list ends in `targets`.
  std::uint64_t transitions = 0;
  std::vector<StateId> stops;
  std::vector<StateId> gaps;  ///< States with a fault or a cutoff.
};

/// Thrown through the model when the store must grow. Expanding again afterwards does no harm.
class StoreFull : public Stopped {
 public:
  StoreFull() : Stopped(StopReason::Memory) {}
};

/// One thread's part in an exploration: takes successors from the model, and gives them to the
/// store in batches that span several states.
class alignas(64) Expander : private StepSink {
 public:
  /// Throws Stopped from then on once the store has allotted more than `most_allotted` numbers.
  Expander(const StateSpace& space, StateStore& store, Budget& budget, std::size_t most_allotted);

  Stepper& stepper() { return *stepper_; }
  StateStore::Allotment& allotment() { return allotment_; }
  const std::vector<Sighting>& sightings() const { return sightings_; }

  /// Returns false if a fault or cutoff may hide some.
  bool add_initial_states();
  void expand(StateId begin, StateId end, bool keep_edges, Expansion& result);

 private:
  void report(const Hazard& hazard) override;
  void keep_alive() override { budget_.check(); }
  void on_full() override;

  void restart();
  /// Makes the present source the parent of the successors that have none yet.
  void claim_successors();
  void summarise(StateId begin, bool keep_edges, Expansion& result);

  std::unique_ptr<Stepper> stepper_;
  StateStore& store_;
  Budget& budget_;
  std::size_t most_allotted_;
  StateStore::Allotment allotment_;

  StateId source_ = no_state;
  std::vector<Word> batch_;
  std::array<StateId, StateStore::batch_size> parents_{};
  std::size_t claimed_ = 0;
  std::vector<StateId> targets_;  ///< The first `stored_` are the successors stored so far.
  std::size_t stored_ = 0;
  std::vector<std::size_t> ends_;
  std::vector<StateId> gaps_;
  std::vector<Sighting> sightings_;
};

}  // namespace doxa::explicit_engine
