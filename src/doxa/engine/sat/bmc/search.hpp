#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "doxa/engine/sat/bmc/continuation.hpp"
#include "doxa/engine/sat/bmc/witness.hpp"

namespace doxa::sat_engine {

/// How far some work has come.
enum class Status { Open, Found, Exhausted };

/// Looks for a witness of one goal with ever longer and ever more paths. It works in slices of one
/// question to the solver, so that several searches can take turns.
class Search {
 public:
  struct Options {
    std::optional<std::uint64_t> bound;
    Reductions reductions;
  };

  Search(Machine& machine, Continuation& continuation, Goal goal, const Options& options);
  ~Search();

  Status advance();
  /// From now on the first path starts in this initial state.
  void start_from(Snapshot state);

  /// After Found: the witness, without needless steps as far as a small effort can tell.
  Evidence tidy_evidence();
  /// After Found.
  const Witness& witness() const { return witness_; }
  /// After Found, and before tidy_evidence(): slots such that every initial state that agrees with
  /// the witness on them has one too.
  std::vector<bool> decisive_slots();

  /// The solver struggles with shared steps, and the model is small enough for many single ones.
  bool might_do_better_unshared() const;
  /// A new search for the same witness, with one move in each step.
  std::unique_ptr<Search> unshared() const;

  /// The bound that is being tried.
  std::size_t depth() const;
  /// What was ruled out, such as "within 12 steps". Empty if nothing was.
  std::string extent() const;

 private:
  struct Level;

  void restart();
  std::size_t bound_at(std::size_t level) const;
  bool wants_level(std::size_t level) const;
  std::vector<Bit> assumptions_for(Level& level, std::size_t bound) const;
  bool attempt(Level& level, std::size_t bound);
  bool take_solution(Level& level);
  Status finish_round();
  bool improve(Level& level, const std::vector<Bit>& assumptions);
  void drop_steps(Level& level);
  void drop_firings(Level& level);
  void try_without_sharing();

  Machine& machine_;
  Continuation& continuation_;
  Goal goal_;
  Options options_;
  std::size_t last_bound_;
  bool needs_lassos_ = false;
  StepPlan plan_;
  std::optional<Snapshot> start_;

  /// Level i has 2^i paths, or as many as the goal can need.
  std::vector<std::unique_ptr<Level>> levels_;
  std::size_t turn_ = 0;
  std::size_t reach_ = 0;  ///< Grows each round, and sets the bound of every level.
  std::optional<std::size_t> more_paths_help_from_;
  int conflicts_ = 2000;
  bool has_stalled_this_round_ = false;
  std::size_t stalls_ = 0;

  std::vector<bool> values_;
  Witness witness_;
};

}  // namespace doxa::sat_engine
