#pragma once

#include <functional>
#include <memory>

#include "doxa/engine/explicit/search/explorer.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::explicit_engine {

/// A way to decide properties with reductions. See race/race.cpp.
enum class Plan { Together, Alone, InParts, ByStops, ByWalks, ByHiding };

/// How soon and how often a check looks at the part of the space that it has.
struct Tuning {
  std::size_t first_look = std::size_t{1} << 12;
  std::size_t growth = 8;
  std::size_t sweep_from = std::size_t{1} << 15;
  /// Once all is decided, a space is still explored this far, for its count and its warnings.
  std::size_t always_explored = std::size_t{1} << 13;
  std::size_t explored_for_findings = std::size_t{1} << 20;
  /// If not 0, the search ends once it has this many states.
  std::size_t give_up_at = 0;
  /// The same for its transitions.
  std::uint64_t give_up_at_transitions = 0;
  /// A space smaller than this is checked whole, without reductions.
  std::size_t reduce_from = std::size_t{1} << 15;
  /// How far to search the whole space for a shorter path than a reduced search has found.
  std::size_t shorten_within = std::size_t{1} << 20;
  /// How long a count of the whole space may go on, in all, once a reduced search has ended.
  double counting_seconds = 60;
  /// If set, this plan has its whole say before the others begin.
  std::optional<Plan> first_plan = {};
  /// Whether a reduction whose evidence is no run of the model is dropped. Otherwise it is an
  /// error.
  bool falls_back = true;
};

enum class Coverage {
  Partial,  ///< The search ended early.
  Gapped,   ///< It went as far as faults and cutoffs let it.
  Complete,
};

/// What a check must know of a space that was reduced.
struct Provisos {
  /// Sees each graph before anything is concluded from it, and may throw.
  std::function<void(Explorer& explorer, const Graph& graph)> vet = {};
  bool may_dive = true;
  /// Every finite run can go on fairly, so invariants do not depend on fairness.
  bool is_fairness_feasible = false;
};

/// Checks the task's properties on a space that stands in for the model's own, a piece at a time.
class SpaceCheck {
 public:
  virtual ~SpaceCheck() = default;
  /// Nothing until it is over, and has told the observer all.
  virtual std::optional<Coverage> advance() = 0;
  virtual const Explorer& explorer() const = 0;
};

/// The task and the space must outlive the check.
std::unique_ptr<SpaceCheck> begin_check(const Task& task, const StateSpace& space,
                                        const Tuning& tuning, Provisos provisos = {});

}  // namespace doxa::explicit_engine
