#pragma once

#include <memory>
#include <vector>

#include "doxa/engine/distributed/parcel.hpp"
#include "doxa/engine/explicit/search/expander.hpp"
#include "doxa/model/model.hpp"
#include "doxa/model/narrator.hpp"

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

  // These two keep states, with their parents, for the parcels of their owners.

  /// Returns false if a fault or cutoff may hide some.
  bool post_initial_states();
  /// Takes at most BulkStepper::most_states.
  void post_successors(StateId begin, StateId end);
  /// Moves what was posted into one parcel for each rank.
  void seal(Parcels& outgoing);
  void reserve(std::size_t states) { store_.reserve(states, budget_); }
  void receive(const Parcels& incoming);

  void put_state(std::vector<Word>& parcel, const Word* state);
  /// Valid until the next call.
  const Word* take_state(ParcelReader& reader);

  std::uint64_t transitions() const { return transitions_; }
  std::uint64_t stops() const { return stops_; }
  StateId first_stop() const { return first_stop_; }
  const std::vector<explicit_engine::Occurrence>& occurrences() const { return occurrences_; }

 private:
  /// The states for one rank. Of each list, only the first part is in use.
  struct Outbox {
    std::vector<Word> states;
    std::size_t words = 0;
    std::vector<StateId> parents;
    std::size_t count = 0;

    void make_room(std::size_t more_states, std::size_t more_words);
  };

  /// Also notes the hazards.
  BulkSteps expand(StateId begin, StateId end);
  void note(const Hazard& hazard, StateId begin, std::uint32_t position);
  /// Leaves out the states that were posted lately. Sources count from `first_parent`.
  template <std::size_t FixedWidth>
  void post(const BulkSteps& steps, StateId first_parent);
  /// Lists the positions of the others in `news_`, and returns their number.
  template <std::size_t FixedWidth>
  std::size_t find_news(const BulkSteps& steps, StateId first_parent);
  void post_text(const Word* state, StateId parent);
  unsigned owner(std::uint64_t hash) const;

  explicit_engine::StateStore store_;
  std::unique_ptr<Stepper> stepper_;
  std::unique_ptr<Narrator> saver_;  ///< Null where the words of a state can travel.
  unsigned rank_;
  unsigned ranks_;
  Budget& budget_;
  explicit_engine::PackedIds parent_ranks_;
  std::uint64_t transitions_ = 0;
  std::uint64_t stops_ = 0;
  StateId first_stop_ = no_state;
  std::vector<explicit_engine::Occurrence> occurrences_;

  StepList listed_;
  std::vector<std::uint32_t> sources_;  ///< Of the states listed.
  std::vector<char> goes_on_;           ///< By source: it has a successor, or may hide one.
  std::vector<std::uint64_t> hashes_;   ///< By successor.
  std::vector<std::uint32_t> news_;
  std::vector<Word> recent_;
  std::vector<Outbox> outboxes_;
  std::vector<Word> batch_;
  std::vector<StateId> ids_;
  State loaded_;
};

}  // namespace doxa::distributed_engine
