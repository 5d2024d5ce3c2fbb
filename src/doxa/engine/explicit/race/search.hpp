#pragma once

#include <memory>
#include <optional>

#include "doxa/engine/explicit/checker.hpp"
#include "doxa/engine/explicit/reduce/compression.hpp"
#include "doxa/engine/explicit/reduce/reduced_space.hpp"

namespace doxa::explicit_engine {

/// A task's fairness, by whose it is.
struct Fairness {
  Fairness(const Task& task, const Partitioned& partitioned);

  std::vector<Duty> duties;  ///< All of the model's, or none.
  std::vector<Formula> others;
};

/// Checks a task, a piece at a time, and tells its observer in terms of the model's own space.
class Search final : private Observer {
 public:
  struct Way {
    /// No step counts as visible, and the search ends without an answer if it meets a cycle.
    bool sees_only_stops = false;
    /// Searched in the place of the model, for invariants only. The partition must be its own.
    const HidingSpace* hiding = nullptr;
  };

  /// Without `partitioned` nothing is reduced.
  Search(Task task, const Partitioned* partitioned, const Tuning& tuning, Way way);
  Search(Task task, const Partitioned* partitioned, const Tuning& tuning)
      : Search(std::move(task), partitioned, tuning, Way()) {}

  bool is_reduced() const { return reduced_ != nullptr; }
  /// Nothing until it is over.
  std::optional<Coverage> advance();
  Coverage finish();
  std::size_t size() const { return check_->explorer().store().size(); }
  /// The share of the states found that are yet to be expanded. It stays large while the space
  /// grows exponentially with the depth.
  double frontier() const;
  /// The logarithm of the number of renamings that its symmetry allows.
  double symmetry() const;

 private:
  struct Restart {};
  struct Abandon {};

  void begin();
  void choose_reduction();
  void vet(Explorer& explorer, const Graph& graph);
  void stick_cycles(Explorer& explorer, const Graph& graph);
  void check_assumptions();
  void lift_paths(std::vector<Path>& paths);
  void unfold(Path& path, const std::function<bool(const Hazard&)>& is_wanted) const;

  void answer(std::size_t property, Answer answer) override;
  void remark(Remark remark) override;
  void census(Census census) override;
  void progress(const Progress& progress) override { task_.observer.progress(progress); }
  bool is_settled(std::size_t property) override;

  Task task_;
  const Partitioned* partitioned_;
  Tuning tuning_;
  bool sees_only_stops_;
  const HidingSpace* hiding_;
  std::vector<bool> answered_;

  // What the restarts have learnt.
  std::unordered_set<std::uint64_t> sticky_sites_;
  bool tracks_duties_ = false;
  bool trusts_symmetry_ = true;

  // The present try.
  SymmetryClasses interchangeable_;
  unsigned revision_ = 0;
  bool waives_duties_ = false;
  std::unique_ptr<ReducedSpace> reduced_;
  std::unique_ptr<CompressedSpace> space_;
  std::optional<Task> inner_;
  std::unique_ptr<SpaceCheck> check_;
};

}  // namespace doxa::explicit_engine
