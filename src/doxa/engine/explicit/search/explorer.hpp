#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "doxa/engine/explicit/search/expander.hpp"
#include "doxa/engine/explicit/search/graph.hpp"

namespace doxa::explicit_engine {

/// Breadth-first search on all threads. States are numbered by their distance from the initial
/// ones, so a state's ancestry is a shortest path to it.
class Explorer {
 public:
  enum class Keep { States, Edges };

  Explorer(const StateSpace& space, Keep keep, unsigned threads, Budget& budget);

  /// Every reachable state has been expanded. Some may have had a fault or a cutoff.
  bool finished() const { return initial_listed_ && expanded_ == store_.size(); }
  /// Finished, and no fault or cutoff may hide a state.
  bool is_complete() const { return finished() && initial_whole_ && gaps_.empty(); }

  /// Expands at most so many states. If it throws Stopped, what was found stays usable.
  void advance(std::size_t most = no_state);
  void finish();

  const StateSpace& space() const { return space_; }
  const StateStore& store() const { return store_; }
  std::size_t initial_count() const { return initial_count_; }
  std::size_t expanded() const { return expanded_; }
  std::uint64_t transitions() const { return transitions_; }
  std::uint64_t stop_count() const { return stop_count_; }
  /// One of the nearest stops, or no_state.
  StateId first_stop() const { return first_stop_; }
  /// The hazards met, nearest first.
  std::vector<Occurrence> occurrences() const;
  /// The space as far as it is known, until the next advance(). Its steps need Keep::Edges.
  Graph graph() const;

  ThreadTeam& team() { return team_; }
  /// The calling thread's stepper.
  Stepper& stepper() { return expander(0).stepper(); }
  /// Shares out the numbers in [begin, end) among the threads, in pieces that lie a multiple of 64
  /// from `begin`.
  void for_states(std::size_t begin, std::size_t end,
                  const std::function<void(Stepper&, StateId begin, StateId end)>& work);

 private:
  Expander& expander(unsigned member);
  void list_initial_states();
  void expand_slice(std::size_t end, std::size_t piece);
  void absorb(std::size_t pieces, const StateStore::Renumbering& renumbering);
  void append_edges(std::size_t pieces, const StateStore::Renumbering& renumbering);

  StateStore store_;
  const StateSpace& space_;
  Keep keep_;
  Budget& budget_;
  std::vector<std::unique_ptr<Expander>> expanders_;
  std::mutex making_expander_;
  std::vector<StateStore::Allotment*> allotments_;
  std::vector<Expansion> expansions_;
  ThreadTeam team_;

  bool initial_listed_ = false;
  bool initial_whole_ = false;
  bool store_full_ = false;
  std::size_t initial_count_ = 0;
  std::size_t expanded_ = 0;
  std::size_t level_end_ = 0;
  std::uint64_t transitions_ = 0;
  std::uint64_t stop_count_ = 0;
  StateId first_stop_ = no_state;
  std::vector<StateId> gaps_;
  EdgeLists edges_;
};

}  // namespace doxa::explicit_engine
