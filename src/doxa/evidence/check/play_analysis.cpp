// What a play amounts to. Both algorithms are the plainest that serve, and neither is an engine's.

#include <algorithm>
#include <cmath>

#include "doxa/base/vectors.hpp"
#include "doxa/evidence/check/play.hpp"

namespace doxa {
namespace {

using Predecessors = std::vector<std::vector<Word>>;

/// Those of the `alive` nodes that reach `condition` among them, in one step or more.
std::vector<bool> reaching(const Predecessors& sources, const std::vector<bool>& alive,
                           const std::vector<bool>& condition) {
  std::vector<bool> reaches(alive.size());
  std::vector<Word> queue;
  for (Word node = 0; node < alive.size(); ++node) {
    if (alive[node] && condition[node]) {
      queue.push_back(node);
    }
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Word source : sources[queue[next]]) {
      if (alive[source] && !reaches[source]) {
        reaches[source] = true;
        queue.push_back(source);
      }
    }
  }
  return reaches;
}

void drop_dead_ends(const Predecessors& sources, std::vector<bool>& alive) {
  std::vector<std::size_t> ways_on(alive.size());
  std::vector<Word> dead;
  for (Word node = 0; node < alive.size(); ++node) {
    for (const Word source : sources[node]) {
      ++ways_on[source];
    }
  }
  for (Word node = 0; node < alive.size(); ++node) {
    if (!alive[node] || ways_on[node] == 0) {
      alive[node] = false;
      dead.push_back(node);
    }
  }
  for (std::size_t next = 0; next < dead.size(); ++next) {
    for (const Word source : sources[dead[next]]) {
      if (--ways_on[source] == 0 && alive[source]) {
        alive[source] = false;
        dead.push_back(source);
      }
    }
  }
}

double extremum(bool is_greatest, std::optional<double> so_far, double other) {
  return so_far && (*so_far > other) == is_greatest ? *so_far : other;
}

}  // namespace

// Drops the nodes that cannot, until none is left to drop (Hojati, Touati, Kurshan and Brayton,
// 1992).
bool has_fair_cycle(const Play& play, std::vector<bool> alive,
                    const std::vector<std::vector<bool>>& conditions) {
  Predecessors sources(alive.size());
  for (Word node = 0; node < alive.size(); ++node) {
    for (const Play::Choice& choice : play.nodes[node].choices) {
      for (const auto& [target, probability] : choice.outcomes) {
        sources[target].push_back(node);
      }
    }
  }
  for (std::vector<bool> before; alive != before;) {
    before = alive;
    for (const std::vector<bool>& condition : conditions) {
      alive = reaching(sources, alive, condition);
    }
    drop_dead_ends(sources, alive);
  }
  return contains(alive, true);
}

// Value iteration, until it stands still. After k sweeps from below, a relative change of at most d
// leaves a relative error of at most k d, unless some node takes a greatest. A least cost is
// approached from above, since from below a free loop would hold it at 0.
std::optional<Play::Value> value_of(const Play& play, Play::Status target, bool is_cost,
                                    bool maximises, Budget& budget) {
  constexpr double settled = 1e-16;
  constexpr double huge_cost = 1e15;
  const bool descends = is_cost && !maximises;
  const std::size_t most_sweeps = 50 + (50'000'000 / play.nodes.size());
  std::vector<double> values(play.nodes.size(), descends ? huge_cost : 0);
  bool takes_greatest = false;
  for (std::size_t sweep = 0; sweep < most_sweeps && budget.poll() == StopReason::None; ++sweep) {
    bool has_moved = false;
    for (std::size_t node = values.size(); node-- > 0;) {
      std::optional<double> worst;
      for (const Play::Choice& choice : play.nodes[node].choices) {
        std::optional<double> own;
        for (const auto& [next, probability] : choice.outcomes) {
          takes_greatest =
              takes_greatest || (maximises ? own && probability == 0 : worst.has_value());
          own = probability > 0 ? own.value_or(0) + (probability * values[next])
                                : extremum(maximises, own, values[next]);
        }
        worst = own ? extremum(!maximises, worst, *own + (is_cost ? choice.cost : 0)) : worst;
      }
      const double value = worst.value_or(!is_cost && play.nodes[node].status == target ? 1 : 0);
      has_moved = has_moved || std::abs(value - values[node]) >
                                   settled * (descends ? std::max(1.0, value) : value);
      values[node] = value;
    }
    if (!has_moved) {
      return Play::Value{values.front(),
                         descends ? values.front() > huge_cost / 10 : takes_greatest};
    }
  }
  return std::nullopt;
}

}  // namespace doxa
