#pragma once

#include <memory>
#include <vector>

#include "doxa/engine/explicit/store/state_store.hpp"
#include "doxa/model/bulk_stepper.hpp"

namespace doxa::explicit_engine {

/// A hazard, and the earliest state known to have it: no_state if the initial states do.
struct Occurrence {
  Hazard hazard;
  StateId state = no_state;
};

/// Adds an occurrence, unless its message is there already or there are plenty of its kind.
void note_occurrence(std::vector<Occurrence>& occurrences, const Hazard& hazard, StateId state);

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
  const std::vector<Occurrence>& occurrences() const { return occurrences_; }

  /// Returns false if a fault or cutoff may hide some.
  bool add_initial_states();
  /// Takes at most BulkStepper::most_states.
  void expand(StateId begin, StateId end, bool keep_edges, Expansion& result);

 private:
  void report(const Hazard& hazard) override;
  void keep_alive() override { budget_.check(); }
  void on_full() override;

  void restart();
  void expand_one_by_one(StateId begin, StateId end);
  bool expand_in_bulk(StateId begin, StateId end);
  /// Makes the present source the parent of the successors that have none yet.
  void claim_successors();
  void make_room(std::size_t successors);
  /// Stores the next `count` successors, whose sources are known.
  void store(const Word* successors, std::size_t count);
  void drop_repeats(StateId begin, StateId end);
  void summarise(StateId begin, bool keep_edges, Expansion& result);

  std::unique_ptr<Stepper> stepper_;
  BulkStepper* bulk_;
  StateStore& store_;
  Budget& budget_;
  std::size_t most_allotted_;
  StateStore::Allotment allotment_;

  StateId source_ = no_state;
  std::vector<Word> batch_;
  std::size_t claimed_ = 0;
  // The steps of this piece. The first `stored_` have their targets.
  std::vector<StateId> sources_;
  std::vector<StateId> targets_;
  std::size_t stored_ = 0;
  std::size_t longest_list_ = 0;
  std::vector<std::uint64_t> steps_seen_;
  std::vector<std::size_t> ends_;
  std::vector<StateId> gaps_;
  std::vector<Occurrence> occurrences_;
};

}  // namespace doxa::explicit_engine
