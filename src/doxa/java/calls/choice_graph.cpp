// A part of the graph whose choices are all weighted is an absorbing Markov chain, and becomes one
// weighted decision among its endings. One whose choices are all free becomes one free decision. A
// mixed part is unfolded; if it loops or is too large for that, its weights are dropped, which
// loses no behaviour.

#include "doxa/java/calls/choice_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <utility>

#include "doxa/base/limits.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa::java {
namespace {

constexpr std::uint64_t finest_weight = std::uint64_t{1} << 40;

/// The denominator of the first continued fraction that gives `share` up to rounding.
std::optional<std::uint64_t> denominator_of(double share) {
  constexpr double largest = 1e9;
  double rest = share;
  double previous = 0;
  double denominator = 1;
  while (std::abs((share * denominator) - std::round(share * denominator)) >
         share * denominator * 1e-13) {
    rest = 1 / (rest - std::floor(rest));
    denominator = (std::floor(rest) * denominator) + std::exchange(previous, denominator);
    if (!(denominator <= largest)) {
      return std::nullopt;
    }
  }
  return static_cast<std::uint64_t>(denominator);
}

class Unfolding {
 public:
  explicit Unfolding(const ChoiceGraph& graph) : nodes_(graph.nodes) {}

  std::vector<ChoiceGraph::Path> paths() {
    unfold(0);
    return std::move(paths_);
  }

 private:
  struct Part {
    std::vector<std::uint32_t> order;  ///< Topological, but for the edges that close loops.
    bool has_free = false;
    bool has_weighted = false;
    bool loops = false;
  };

  Part part_below(std::uint32_t root) {
    Part part;
    std::unordered_map<std::uint32_t, bool> is_open = {{root, true}};
    std::vector<std::pair<std::uint32_t, std::size_t>> stack = {{root, 0}};
    while (!stack.empty()) {
      auto& [id, tried] = stack.back();
      const ChoiceGraph::Node& node = nodes_[id];
      if (tried < node.next.size()) {
        (node.weights.empty() ? part.has_free : part.has_weighted) = true;
        const std::uint32_t next = node.next[node.next.size() - ++tried];
        if (const auto [place, is_new] = is_open.try_emplace(next, true); is_new) {
          stack.emplace_back(next, 0);
        } else {
          part.loops = part.loops || place->second;
        }
      } else {
        is_open[id] = false;
        part.order.push_back(id);
        stack.pop_back();
      }
    }
    std::ranges::reverse(part.order);
    work_ += part.order.size();
    return part;
  }

  /// Pushes the probability along the edges, round after round, until none is left on the way.
  std::optional<std::vector<double>> chances_of(const Part& part,
                                                const std::vector<std::uint32_t>& endings) {
    mass_.resize(nodes_.size());
    for (const std::uint32_t id : part.order) {
      mass_[id] = id == part.order.front() ? 1 : 0;
    }
    std::size_t pushes = 0;
    for (double moved = 1; moved > 1e-18;) {
      moved = 0;
      for (const std::uint32_t id : part.order) {
        const ChoiceGraph::Node& node = nodes_[id];
        const double here = node.next.empty() ? 0 : std::exchange(mass_[id], 0);
        const double total = std::accumulate(node.weights.begin(), node.weights.end(), 0.0);
        for (std::size_t i = 0; here > 0 && i < node.next.size(); ++i, ++pushes) {
          mass_[node.next[i]] += here * node.weights[i] / total;
        }
        moved += here;
      }
      if (pushes > max_work * 10) {
        return std::nullopt;
      }
    }
    return transformed(endings, [&](std::uint32_t id) { return mass_[id]; });
  }

  void unfold(std::uint32_t root) {
    const ChoiceGraph::Node& node = nodes_[root];
    if (node.next.empty()) {
      paths_.push_back({root, decisions_});
      return;
    }
    const Part part = part_below(root);
    std::vector<std::uint32_t> options = node.next;
    std::vector<double> weights = node.weights;
    if (!part.has_free || !part.has_weighted || part.loops || work_ > max_work ||
        decisions_.size() >= max_nesting / 4) {
      options = filtered(part.order, [&](std::uint32_t id) { return nodes_[id].next.empty(); });
      weights = part.has_free ? std::vector<double>()
                              : chances_of(part, options).value_or(std::vector<double>());
    }
    if (options.size() == 1) {
      unfold(options[0]);
      return;
    }
    const std::vector<std::uint64_t> whole = whole_weights(weights);
    for (std::uint32_t i = 0; i < options.size(); ++i) {
      decisions_.push_back({i, whole.empty() ? 0 : whole[i]});
      unfold(options[i]);
      decisions_.pop_back();
    }
  }

  static constexpr std::size_t max_work = 4'000'000;

  const std::vector<ChoiceGraph::Node>& nodes_;
  std::vector<ChoiceGraph::Path> paths_;
  std::vector<Decision> decisions_;
  std::vector<double> mass_;
  std::size_t work_ = 0;
};

}  // namespace

std::vector<std::uint32_t> ChoiceGraph::close_traps() {
  std::vector<std::vector<std::uint32_t>> previous(nodes.size());
  std::vector<std::uint32_t> open;
  std::vector<bool> can_end(nodes.size());
  for (std::uint32_t id = 0; id < nodes.size(); ++id) {
    for (const std::uint32_t next : nodes[id].next) {
      previous[next].push_back(id);
    }
    if (nodes[id].next.empty()) {
      can_end[id] = true;
      open.push_back(id);
    }
  }
  while (!open.empty()) {
    const std::uint32_t id = open.back();
    open.pop_back();
    for (const std::uint32_t earlier : previous[id]) {
      if (!can_end[earlier]) {
        can_end[earlier] = true;
        open.push_back(earlier);
      }
    }
  }
  std::vector<std::uint32_t> traps = filtered(indices_below<std::uint32_t>(nodes.size()),
                                              [&](std::uint32_t id) { return !can_end[id]; });
  for (const std::uint32_t id : traps) {
    nodes[id] = {};
  }
  return traps;
}

std::vector<ChoiceGraph::Path> ChoiceGraph::paths() const {
  return Unfolding(*this).paths();
}

std::vector<std::uint64_t> whole_weights(const std::vector<double>& weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::uint64_t scale = 1;
  for (std::size_t i = 0; i < weights.size() && scale < finest_weight; ++i) {
    const std::uint64_t own = denominator_of(weights[i] / total).value_or(finest_weight);
    const std::uint64_t factor = own / std::gcd(own, scale);
    scale = factor > finest_weight / scale ? finest_weight : scale * factor;
  }
  return transformed(weights, [&](double weight) {
    return std::max<std::uint64_t>(1, std::llround(weight / total * static_cast<double>(scale)));
  });
}

}  // namespace doxa::java
