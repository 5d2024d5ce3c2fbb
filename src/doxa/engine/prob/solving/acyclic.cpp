// Most agents have no loop. Then one backward pass gives the value of entering each state in each
// stage of the monitor, and no product need be built. The pass is bound by memory, so it keeps as
// little as it can, and goes through the states nearly in the order in which they are stored.
//
// A value is one rounded number, not an interval. Minimum and maximum are exact, and a mean of
// numbers that are not negative adds a small relative error, so the error at the start is at most
// that of all means together, and also at most that of the means on the longest run. A value is 0
// or 1 only if the true one is.

#include "doxa/engine/prob/solving/acyclic.hpp"

#include <array>

#include "doxa/base/prefetch.hpp"
#include "doxa/base/rounding.hpp"

namespace doxa::prob_engine {
namespace {

constexpr std::size_t most_stages = 4;
constexpr double rounding = std::numeric_limits<double>::epsilon();
/// A positive value is kept above this, far from where products underflow.
constexpr double tiniest = 1e-250;
/// How many states ahead memory is asked for.
constexpr std::size_t distance = 6;

std::uint64_t roundings_in_mean(std::size_t terms) {
  return terms + 5;
}

struct Rounded {
  double least = 0;
  double greatest = 0;
};

class BackwardPass {
 public:
  BackwardPass(const ExploredMdp& explored, Monitor& monitor, std::size_t stages)
      : explored_(explored), listing_(explored.compact), monitor_(monitor), stages_(stages) {
    for (std::size_t stage = 0; stage < stages; ++stage) {
      entering_[stage].reserve_exactly(listing_.size());
    }
  }

  /// False if an atom cannot be evaluated in the state.
  bool solve(StateId state) {
    const Monitor::Stage usual = monitor_.after(Monitor::start, state);
    if (usual == open_sink) {
      return false;
    }
    entering_[0][state] = leaving(state, usual);
    for (Monitor::Stage before = 1; before < stages_; ++before) {
      const Monitor::Stage stage = monitor_.after(Monitor::start + before, state);
      if (stage >= sink_count && stage != usual) {
        entering_[before][state] = leaving(state, stage);
      }
    }
    return true;
  }

  /// Asks memory for what solving the next states of the order will read. Each read needs the one
  /// before it, so they are asked for at three distances.
  void prefetch(std::span<const StateId> coming) const {
    if (coming.size() <= 3 * distance) {
      return;
    }
    fetch_ahead<CacheLevel::First>(&listing_.starts[coming[3 * distance]]);
    const CompactMdp::Start& start = listing_.starts[coming[2 * distance]];
    fetch_ahead<CacheLevel::First>(listing_.targets.data() + start.target);
    fetch_ahead<CacheLevel::First>(listing_.bundles.data() + start.bundle);
    fetch_ahead<CacheLevel::First>(&entering_[0][coming[distance]]);
    for (const StateId next : listing_.successors(coming[distance])) {
      fetch_ahead<CacheLevel::First>(&entering_[0][next]);
    }
  }

  /// Makes the intervals narrower, at the cost of a second pass.
  void count_only_longest_run(std::span<const StateId> order, Budget& budget) {
    const explicit_engine::PageArray<std::uint32_t> steps(listing_.size());
    for (; !order.empty(); order = order.subspan(1)) {
      check_budget(order.size(), budget);
      if (order.size() > 4 * distance) {
        fetch_ahead<CacheLevel::First>(&listing_.starts[order[4 * distance]]);
        fetch_ahead<CacheLevel::First>(listing_.successors(order[2 * distance]).data());
      }
      std::uint32_t most = 0;
      for (const StateId next : listing_.successors(order.front())) {
        most = std::max(most, steps[next]);
      }
      steps[order.front()] = most + 1;
    }
    std::size_t widest = 0;
    for (const Distribution& distribution : explored_.distributions) {
      widest = std::max(widest, distribution.probabilities.size());
    }
    roundings_ = std::min<std::uint64_t>(roundings_, steps[0] * roundings_in_mean(widest));
  }

  Extremes at_start() const {
    return {enclose(entering_[0][0].least), enclose(entering_[0][0].greatest)};
  }

 private:
  static Rounded of_sink(Monitor::Stage sink) {
    return sink == accept_sink ? Rounded{1, 1} : Rounded{0, 0};
  }

  /// Stages mostly agree on what follows a state. Then only the first has its value stored.
  Rounded entering(Monitor::Stage before, StateId state) {
    const Monitor::Stage stage = monitor_.after(before, state);
    if (stage < sink_count) {
      return of_sink(stage);
    }
    const bool is_usual = stage == monitor_.after(Monitor::start, state);
    return entering_[is_usual ? 0 : before - Monitor::start][state];
  }

  Rounded leaving(StateId state, Monitor::Stage stage) {
    if (stage < sink_count || explored_.stops[state]) {
      return of_sink(monitor_.settle(stage, state));
    }
    if (stage == Monitor::start) {
      return best_of(state, [values = entering_[0].data()](StateId next) { return values[next]; });
    }
    return best_of(state, [&](StateId next) { return entering(stage, next); });
  }

  template <typename ValueOf>
  Rounded best_of(StateId state, const ValueOf& value_of_next) {
    Rounded best{1, 0};
    const auto consider = [&](const Rounded& value) {
      best = {std::min(best.least, value.least), std::max(best.greatest, value.greatest)};
    };
    const StateId* targets = listing_.targets.data();
    std::uint32_t outcome = listing_.starts[state].target;
    for (const CompactMdp::Bundle& bundle : listing_.bundles_of(state)) {
      const std::vector<double>& probabilities =
          explored_.distributions[bundle.distribution].probabilities;
      if (probabilities.empty()) {
        continue;
      }
      for (; outcome < bundle.first; ++outcome) {
        consider(value_of_next(targets[outcome]));
      }
      consider(mean_of(probabilities, targets + outcome, value_of_next));
      outcome = bundle.end;
    }
    for (const std::uint32_t end = listing_.starts[state + 1].target; outcome < end; ++outcome) {
      consider(value_of_next(targets[outcome]));
    }
    return best;
  }

  template <typename ValueOf>
  Rounded mean_of(std::span<const double> probabilities, const StateId* targets,
                  const ValueOf& value_of_next) {
    Rounded sum;
    Rounded lowest{1, 1};
    for (const double probability : probabilities) {
      const Rounded value = value_of_next(*targets++);
      sum = {sum.least + (probability * value.least),
             sum.greatest + (probability * value.greatest)};
      lowest = {std::min(lowest.least, value.least), std::min(lowest.greatest, value.greatest)};
    }
    roundings_ += roundings_in_mean(probabilities.size());
    const auto tidied = [](double mean, double least_term) {
      return least_term == 1 || mean == 0 ? least_term : std::clamp(mean, tiniest, 1 - rounding);
    };
    return {tidied(sum.least, lowest.least), tidied(sum.greatest, lowest.greatest)};
  }

  Interval enclose(double value) const {
    if (value == 0 || value == 1) {
      return Interval::of(value);
    }
    // The factor 2 covers the products of errors, and the rounding here.
    const double count = 2 * static_cast<double>(roundings_);
    const double error = count * ((value * rounding) + tiniest);
    return {std::max(value - error, 0.0), std::min(value + error, 1.0)};
  }

  const ExploredMdp& explored_;
  const CompactMdp& listing_;
  Monitor& monitor_;
  std::size_t stages_;
  std::array<explicit_engine::PageArray<Rounded>, most_stages> entering_;  ///< By stage and state.
  std::uint64_t roundings_ = 0;
};

}  // namespace

/// A depth-first search from the last state to the first. States are numbered breadth first, so it
/// seldom has to descend.
std::vector<StateId> backward_order(const ExploredMdp& explored, Budget& budget) {
  enum class Mark : std::uint8_t { Unseen, OnPath, Placed };
  struct Visit {
    StateId state;
    std::span<const StateId> rest;
  };
  const CompactMdp& compact = explored.compact;
  std::vector<Mark> marks(compact.size());
  std::vector<StateId> order;
  order.reserve(compact.size());
  std::vector<Visit> path;
  const auto visit_of = [&](StateId state) {
    marks[state] = Mark::OnPath;
    return Visit{state,
                 explored.stops[state] ? std::span<const StateId>() : compact.successors(state)};
  };
  for (auto root = static_cast<StateId>(compact.size()); root-- > 0;) {
    if (marks[root] == Mark::Placed) {
      continue;
    }
    for (Visit top = visit_of(root);;) {
      while (!top.rest.empty() && (top.rest[0] > root || marks[top.rest[0]] == Mark::Placed)) {
        top.rest = top.rest.subspan(1);
      }
      if (!top.rest.empty()) {
        if (marks[top.rest[0]] == Mark::OnPath) {
          return {};
        }
        path.push_back(top);
        top = visit_of(top.rest[0]);
        continue;
      }
      marks[top.state] = Mark::Placed;
      order.push_back(top.state);
      check_budget(order.size(), budget);
      if (path.empty()) {
        break;
      }
      top = path.back();
      path.pop_back();
    }
  }
  return order;
}

std::optional<Extremes> solve_acyclic(const ExploredMdp& explored, std::span<const StateId> order,
                                      Monitor& monitor, Budget& budget) {
  const std::size_t stages = monitor.count_stages(most_stages);
  if (stages > most_stages) {
    return std::nullopt;
  }
  BackwardPass pass(explored, monitor, stages);
  for (std::span<const StateId> rest = order; !rest.empty(); rest = rest.subspan(1)) {
    check_budget(rest.size(), budget);
    pass.prefetch(rest);
    if (!pass.solve(rest.front())) {
      return std::nullopt;
    }
  }
  const auto shows_digits = [](const Interval& value) {
    return nearest_decimal(value.lower, value.upper).has_value();
  };
  if (const auto [least, greatest] = pass.at_start();
      !shows_digits(least) || !shows_digits(greatest)) {
    pass.count_only_longest_run(order, budget);
  }
  return pass.at_start();
}

}  // namespace doxa::prob_engine
