#pragma once

#include <memory>
#include <vector>

#include "doxa/engine/distributed/parcel.hpp"
#include "doxa/engine/explicit/expander.hpp"
#include "doxa/model/model.hpp"

namespace doxa::distributed_engine {

using explicit_engine::no_state;
using explicit_engine::StateId;

/// One rank's share of a state space: the states whose hash names it.
///
/// The words of a System's state mean the same everywhere, and travel as they are. Other states
/// hold ids that each rank hands out in its own order, so they are hashed and sent in their
/// portable form.
class Share {
 public:
  Share(const Model& model, unsigned rank, unsigned ranks, Budget& budget);

  const explicit_engine::StateStore& store() const { return store_; }
  Stepper& stepper() { return *stepper_; }
  /// The rank that has the parent of a state.
  unsigned parent_rank(StateId state) const { return parent_ranks_[state]; }

  // These two put states in the parcels of their owners, each followed by its parent.

  /// Returns false if a fault or cutoff may hide some.
  bool post_initial_states(Parcels& outgoing);
  void post_successors(StateId state, Parcels& outgoing);
  void receive(const Parcels& incoming);

  void put_state(std::vector<Word>& parcel, const Word* state);
  /// Valid until the next call.
  const Word* take_state(ParcelReader& reader);

  std::uint64_t transitions() const { return transitions_; }
  std::uint64_t stops() const { return stops_; }
  StateId first_stop() const { return first_stop_; }
  const std::vector<explicit_engine::Sighting>& sightings() const { return sightings_; }

 private:
  void post_listed(StateId parent, Parcels& outgoing);
  void find_distinct();
  unsigned owner(std::uint64_t hash) const;
  void store_batch(std::span<const StateId> parents, unsigned sender);

  explicit_engine::StateStore store_;
  std::unique_ptr<Stepper> stepper_;
  bool words_travel_;
  unsigned rank_;
  unsigned ranks_;
  Budget& budget_;
  explicit_engine::PageArray<std::uint16_t> parent_ranks_;
  std::uint64_t transitions_ = 0;
  std::uint64_t stops_ = 0;
  StateId first_stop_ = no_state;
  std::vector<explicit_engine::Sighting> sightings_;

  StepList listed_;
  std::vector<std::pair<std::uint64_t, const Word*>> distinct_;  ///< With their hashes.
  std::vector<Word> batch_;
  State loaded_;
};

}  // namespace doxa::distributed_engine
