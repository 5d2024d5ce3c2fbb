// A diagram's width at a level grows with what the variables above must tell those below. So units
// that nearly everything reads (a scheduler, a turn, a signal) go first, where they split the
// diagram into independent cases, and the rest are lined up so that ties span few places. Several
// starts are each improved by FORCE (Aloul, Markov and Sakallah, 2003), and the best is kept.

#include "doxa/engine/bdd/machine/order.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <queue>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/bdd/machine/interactions.hpp"

namespace doxa::bdd_engine {
namespace {

/// Units, from the top down.
using Line = std::vector<std::uint32_t>;

/// The schedulers, then the units that have far more neighbours than is usual.
Line find_hubs(const Interactions& interactions, const Structure& structure) {
  const std::size_t count = interactions.units.size();
  std::vector<Line> neighbours(count);
  for (const Interactions::Tie& tie : interactions.ties) {
    if (tie.members.size() <= Interactions::narrow) {
      for (const std::uint32_t unit : tie.members) {
        append_all(neighbours[unit], tie.members);
      }
    }
  }
  std::vector<std::size_t> degrees;
  for (Line& near : neighbours) {
    std::ranges::sort(near);
    degrees.push_back(std::unique(near.begin(), near.end()) - near.begin());
  }
  Line by_degree = indices_below<std::uint32_t>(count);
  std::ranges::stable_sort(by_degree, std::greater{}, [&](auto unit) { return degrees[unit]; });

  constexpr std::size_t most_hubs = 4;
  Line hubs = interactions.schedulers;
  for (std::size_t i = 0; i < std::min(count, most_hubs); ++i) {
    const std::uint32_t unit = by_degree[i];
    const std::size_t usual = degrees[by_degree[count / 2]];
    std::size_t bits = 0;
    for (const VariableId variable : interactions.units[unit]) {
      bits += structure.bits(variable);
    }
    if (degrees[unit] >= std::max({std::size_t{6}, 2 * usual, count / 4, 5 * bits}) &&
        !std::ranges::binary_search(interactions.schedulers, unit)) {
      hubs.push_back(unit);
    }
  }
  return hubs;
}

/// Whether the unit is one bit, or a number that steps only ever count up or down.
bool is_flag_or_counter(const std::vector<VariableId>& unit, const Structure& structure) {
  const Expressions& expressions = structure.system().expressions;
  const auto counts = [&](const Assignment& assignment) {
    return assignment.variable != unit.front() ||
           (expressions[assignment.value].op == ExprOp::Add &&
            expressions.support({&assignment.value, 1}) == unit);
  };
  if (unit.size() > 1 || structure.bits(unit.front()) == 1) {
    return unit.size() == 1;
  }
  for (const Transition& transition : structure.system().transitions) {
    for (const Block& block : transition.blocks) {
      for (const Command& command : block.commands) {
        if (!std::ranges::all_of(command.assignments, counts)) {
          return false;
        }
      }
    }
  }
  return !structure.system().variables[unit.front()].is_input;
}

/// Lines up the units that are no hubs.
class Arranger {
 public:
  Arranger(const Interactions& interactions, const Line& hubs)
      : count_(interactions.units.size()), ties_of_(count_), pull_(count_) {
    std::vector<bool> is_hub(count_);
    for (const std::uint32_t hub : hubs) {
      is_hub[hub] = true;
    }
    for (std::uint32_t unit = 0; unit < count_; ++unit) {
      if (!is_hub[unit]) {
        declared_.push_back(unit);
      }
    }
    for (Interactions::Tie tie : interactions.ties) {
      std::erase_if(tie.members, [&](std::uint32_t unit) { return is_hub[unit]; });
      if (tie.members.size() < 2) {
        continue;
      }
      for (const std::uint32_t unit : tie.members) {
        ties_of_[unit].push_back(ties_.size());
        pull_[unit] += tie.weight;
      }
      ties_.push_back(std::move(tie));
    }
  }

  Line best() const {
    if (declared_.empty()) {
      return {};
    }
    const Line grown = grown_from(declared_.front());
    Line best = grown;
    for (const Line& start : {grown, grown_from(grown.back()), declared_}) {
      const Line line = relaxed(start);
      if (total_span(line) < real_gain * total_span(best)) {
        best = line;
      }
    }
    // A long sum is cheaper to build if each new term lies above the earlier ones.
    if (follows_declarations(best)) {
      std::ranges::reverse(best);
    }
    return best;
  }

  std::vector<double> places(const Line& line) const {
    std::vector<double> place(count_, std::numeric_limits<double>::infinity());
    for (std::size_t i = 0; i < line.size(); ++i) {
      place[line[i]] = static_cast<double>(i);
    }
    return place;
  }

 private:
  static constexpr double real_gain = 0.97;
  static constexpr int force_rounds = 24;
  static constexpr std::size_t widest_followed_tie = 64;

  double total_span(const Line& line) const {
    const std::vector<double> place = places(line);
    double total = 0;
    for (const Interactions::Tie& tie : ties_) {
      const auto [first, last] =
          std::ranges::minmax(tie.members, {}, [&](auto unit) { return place[unit]; });
      total += tie.weight * (place[last] - place[first]);
    }
    return total;
  }

  bool follows_declarations(const Line& line) const {
    double agreement = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
      agreement += (static_cast<double>(2 * i + 1) - static_cast<double>(line.size())) * line[i];
    }
    return agreement > 0;
  }

  /// Always adds the unit with the largest share of its ties to those lately added.
  Line grown_from(std::uint32_t start) const {
    constexpr double fading = 0.1;
    std::vector<double> log_attraction(count_, -std::numeric_limits<double>::infinity());
    std::vector<bool> placed(count_);
    std::priority_queue<std::pair<double, std::int64_t>> candidates;
    candidates.emplace(0, -std::int64_t{start});
    for (const std::uint32_t unit : declared_) {
      candidates.emplace(log_attraction[unit], -std::int64_t{unit});
    }

    Line line;
    while (line.size() < declared_.size()) {
      const auto unit = static_cast<std::uint32_t>(-candidates.top().second);
      candidates.pop();
      if (placed[unit]) {
        continue;
      }
      placed[unit] = true;
      line.push_back(unit);
      const double now = fading * static_cast<double>(line.size());
      for (const std::size_t index : ties_of_[unit]) {
        const Interactions::Tie& tie = ties_[index];
        if (tie.members.size() > widest_followed_tie) {
          continue;
        }
        for (const std::uint32_t other : tie.members) {
          if (!placed[other]) {
            double& attraction = log_attraction[other];
            const double share =
                tie.weight / pull_[other] / static_cast<double>(tie.members.size() - 1);
            attraction = now + std::log(std::exp(attraction - now) + share);
            candidates.emplace(attraction, -std::int64_t{other});
          }
        }
      }
    }
    return line;
  }

  /// Moves each unit to the mean of the centres of its ties, again and again.
  Line relaxed(Line line) const {
    Line best = line;
    double best_span = total_span(line);
    for (int round = 0; round < force_rounds; ++round) {
      const std::vector<double> place = places(line);
      std::vector<double> wanted(count_);
      for (const Interactions::Tie& tie : ties_) {
        double sum = 0;
        for (const std::uint32_t unit : tie.members) {
          sum += place[unit];
        }
        for (const std::uint32_t unit : tie.members) {
          wanted[unit] += tie.weight / pull_[unit] * sum / static_cast<double>(tie.members.size());
        }
      }
      std::ranges::stable_sort(line, {}, [&](std::uint32_t unit) {
        return ties_of_[unit].empty() ? place[unit] : wanted[unit];
      });
      if (const double span = total_span(line); span < best_span) {
        best = line;
        best_span = span;
      }
    }
    return best;
  }

  std::size_t count_;
  Line declared_;
  std::vector<Interactions::Tie> ties_;
  std::vector<std::vector<std::size_t>> ties_of_;
  std::vector<double> pull_;
};

/// A diagram that meets many options before their index must remember them all. Where the options
/// read only a few units, as a protocol often does, those come first and leave the index few
/// values.
void place_indices(const Interactions& interactions, const std::vector<double>& place, Line& line) {
  constexpr std::size_t few = 4;
  std::vector<double> wanted = place;
  for (const auto& [index, options] : interactions.selections) {
    std::vector<double> places;
    for (const std::uint32_t option : options) {
      if (option != index && std::isfinite(place[option])) {
        places.push_back(place[option]);
      }
    }
    if (places.size() > few) {
      wanted[index] = std::min(wanted[index], std::ranges::min(places) - 0.5);
    } else if (!places.empty()) {
      wanted[index] = std::max(wanted[index], std::ranges::max(places) + 0.5);
    }
  }
  std::ranges::stable_sort(line, {}, [&](std::uint32_t unit) { return wanted[unit]; });
}

}  // namespace

Order choose_order(const Structure& structure) {
  const Interactions interactions = interactions_of(structure);
  Line line = find_hubs(interactions, structure);
  const Arranger arranger(interactions, line);
  Line rest = arranger.best();
  place_indices(interactions, arranger.places(rest), rest);
  // At the top, a hub makes each step that uses it start there, which leaves saturation nothing to
  // gain. A flag or a counter can go to the bottom, since it is met with few sets of values.
  const bool interleaves =
      interactions.schedulers.empty() && structure.system().transitions.size() > 1;
  const auto lowered = std::ranges::stable_partition(line, [&](std::uint32_t hub) {
    return !interleaves || !is_flag_or_counter(interactions.units[hub], structure);
  });
  line.insert(lowered.begin(), rest.begin(), rest.end());

  Order order;
  order.bits.resize(structure.system().variables.size());
  Var next = 0;
  for (const std::uint32_t unit : line) {
    int widest = 0;
    for (const VariableId variable : interactions.units[unit]) {
      order.bits[variable].resize(structure.bits(variable));
      widest = std::max(widest, structure.bits(variable));
    }
    const Var first = next;
    for (int bit = widest - 1; bit >= 0; --bit) {
      for (const VariableId variable : interactions.units[unit]) {
        if (bit < structure.bits(variable)) {
          order.bits[variable][bit] = next;
          next += 2;
        }
      }
    }
    order.blocks.push_back((next - first) / 2);
  }
  return order;
}

Order rearranged(const Order& order, std::span<const std::size_t> sequence) {
  std::vector<int> first(order.blocks.size() + 1);
  std::partial_sum(order.blocks.begin(), order.blocks.end(), first.begin() + 1);
  Order result{order.bits, {}};
  std::vector<Var> renamed(first.back());
  Var next = 0;
  for (const std::size_t block : sequence) {
    result.blocks.push_back(order.blocks[block]);
    for (int pair = first[block]; pair < first[block + 1]; ++pair, next += 2) {
      renamed[pair] = next;
    }
  }
  for (std::vector<Var>& bits : result.bits) {
    for (Var& bit : bits) {
      bit = renamed[bit / 2];
    }
  }
  return result;
}

}  // namespace doxa::bdd_engine
