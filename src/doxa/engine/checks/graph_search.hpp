#pragma once

#include <unordered_set>

#include "doxa/engine/checks/races.hpp"
#include "doxa/model/answer.hpp"

namespace doxa::checks_engine {

/// Looks for defects in all states, breadth first and a piece at a time.
class GraphSearch {
 public:
  /// From the end of `start`, or from the initial states.
  GraphSearch(Reducer& reducer, Inspector& inspector, Lookout& lookout, Budget& budget,
              std::optional<Path> start = std::nullopt);

  /// After it has thrown Stopped, only its counts can be used.
  void advance();
  /// Looks for what lasts for ever, and for races, in the states found so far. advance() does so
  /// whenever their number has doubled, and at the end.
  void take_stock();

  bool is_finished() const { return is_finished_; }
  /// The first fault or cutoff that it has met.
  const Reason& gap() const { return gap_; }
  const RaceDoubts& doubts() const { return doubts_; }
  std::size_t states() const { return graph_.size(); }
  /// The share of those that are yet to be expanded.
  double frontier() const {
    return static_cast<double>(states() - expanded_) / static_cast<double>(states() + 1);
  }
  /// Once it is finished.
  Census census() const;

 private:
  void begin();
  void expand(StateId state, bool is_whole);
  void note_hazard(const Hazard& hazard, StateId state);
  void note_mishaps(StateId state);
  void settle(std::span<const StateId> component);

  Inspector& inspector_;
  Lookout& lookout_;
  Budget& budget_;
  ExploredGraph graph_;
  std::size_t expanded_ = 0;
  std::size_t stops_ = 0;
  std::size_t next_stock_;
  bool has_begun_ = false;
  bool is_finished_ = false;
  bool has_ignored_ = false;
  std::vector<Hazard> hazards_;
  std::unordered_set<std::uint64_t> hazards_seen_;
  std::unordered_set<StateId> settled_;  ///< The first state of each bottom component.
  Outcomes outcomes_;
  Reason gap_;
  RaceDoubts doubts_;
};

}  // namespace doxa::checks_engine
