// Sifting (Rudell, 1993): each block of variables in turn is moved through the order by swaps of
// adjacent levels, and left where the diagrams were smallest. BuDDy's own sifting walks its whole
// table, dead nodes and all, and cannot be stopped. This one works on a copy of a few diagrams, so
// an attempt that finds nothing costs little and disturbs nothing.

#include "doxa/engine/bdd/diagram/sifter.hpp"

#include <bit>
#include <numeric>
#include <unordered_map>

#include "doxa/base/hash.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/engine/bdd/diagram/kernel.hpp"

namespace doxa::bdd_engine {
namespace {

/// Diagrams whose adjacent levels can be swapped in place.
class SwappableDiagrams {
 public:
  SwappableDiagrams(std::span<const int> roots, std::size_t variables)
      : nodes_(2, {-1}), nodes_of_(variables) {
    std::unordered_map<kernel::Ref, int> copies{{kernel::zero, 0}, {kernel::one, 1}};
    std::vector<kernel::Ref> originals = kernel::nodes_under(roots);
    std::ranges::sort(originals, std::greater{}, kernel::level);
    copies.reserve(originals.size() + 2);
    for (const kernel::Ref original : originals) {
      const kernel::Node& node = kernel::bddnodes[original];
      copies[original] = add(kernel::level(original), copies[node.low], copies[node.high]);
    }
    for (const int root : roots) {
      ++nodes_[copies[root]].references;
    }
  }

  std::size_t size() const { return nodes_.size() - free_.size(); }
  std::size_t width(Var variable) const { return nodes_of_[variable].size(); }
  std::uint64_t visits() const { return visits_; }

  /// `upper` lies just above `lower`, and goes just below it.
  void swap(Var upper, Var lower) {
    ++visits_;
    if (width(upper) == 0 || width(lower) == 0) {
      return;
    }
    visits_ += width(upper);
    rebuilt_.clear();
    std::erase_if(nodes_of_[upper], [&](int index) {
      const Node& node = nodes_[index];
      const bool reads_lower =
          nodes_[node.low].variable == lower || nodes_[node.high].variable == lower;
      if (reads_lower) {
        rebuilt_.push_back(index);
      }
      return reads_lower;
    });
    if (!rebuilt_.empty()) {
      rebuild(upper, lower);
    }
  }

 private:
  struct Node {
    Var variable = 0;
    int low = 0;
    int high = 0;
    int references = 0;
  };

  int add(Var variable, int low, int high) {
    ++nodes_[low].references;
    ++nodes_[high].references;
    if (free_.empty()) {
      free_.push_back(static_cast<int>(nodes_.size()));
      nodes_.emplace_back();
    }
    const int index = free_.back();
    free_.pop_back();
    nodes_[index] = {variable, low, high};
    nodes_of_[variable].push_back(index);
    return index;
  }

  int& slot(int low, int high) {
    const std::size_t mask = table_.size() - 1;
    std::size_t at = hash_combine(static_cast<std::uint64_t>(low) << 32, high) & mask;
    while (table_[at] != 0 && (nodes_[table_[at]].low != low || nodes_[table_[at]].high != high)) {
      at = (at + 1) & mask;
    }
    return table_[at];
  }

  int referenced(Var variable, int low, int high) {
    int index = low;
    if (low != high) {
      int& known = slot(low, high);
      index = known = known != 0 ? known : add(variable, low, high);
    }
    ++nodes_[index].references;
    return index;
  }

  /// The nodes that read both variables keep their identity, and so their parents stay as they are.
  void rebuild(Var upper, Var lower) {
    table_.assign(std::bit_ceil(2 * (width(upper) + (2 * rebuilt_.size()))), 0);
    for (const int index : nodes_of_[upper]) {
      slot(nodes_[index].low, nodes_[index].high) = index;
    }
    const auto released = [&](int index) {
      Node& child = nodes_[index];
      --child.references;
      return child.variable == lower ? std::pair(child.low, child.high) : std::pair(index, index);
    };
    for (const int index : rebuilt_) {
      const auto [low_low, low_high] = released(nodes_[index].low);
      const auto [high_low, high_high] = released(nodes_[index].high);
      const int low = referenced(upper, low_low, high_low);
      const int high = referenced(upper, low_high, high_high);
      nodes_[index] = {lower, low, high, nodes_[index].references};
    }
    visits_ += width(lower) + (2 * rebuilt_.size());
    std::erase_if(nodes_of_[lower], [&](int index) {
      const Node& node = nodes_[index];
      if (node.references == 0) {
        --nodes_[node.low].references;
        --nodes_[node.high].references;
        free_.push_back(index);
      }
      return node.references == 0;
    });
    append_all(nodes_of_[lower], rebuilt_);
  }

  std::vector<Node> nodes_;
  std::vector<int> free_;
  std::vector<std::vector<int>> nodes_of_;
  std::vector<int> rebuilt_;
  std::vector<int> table_;
  std::uint64_t visits_ = 0;
};

class Sifter {
 public:
  Sifter(std::span<const int> roots, std::span<const int> blocks, Budget& budget)
      : diagrams_(roots, 2 * std::reduce(blocks.begin(), blocks.end())),
        order_(blocks.size()),
        first_{0},
        budget_(budget) {
    std::iota(order_.begin(), order_.end(), 0);
    for (const int pairs : blocks) {
      first_.push_back(first_.back() + (2 * pairs));
    }
  }

  /// Every gain earns more effort, since it will be repaid.
  std::optional<std::vector<std::size_t>> run(std::uint64_t effort) {
    const auto before = static_cast<double>(diagrams_.size());
    const auto gain = [&] { return before / static_cast<double>(diagrams_.size()); };
    const auto goes_on = [&] {
      const double earned = std::min(most_earned, gain() * gain() * gain());
      return static_cast<double>(diagrams_.visits()) < earned * static_cast<double>(effort);
    };
    for (double last_gain = 0; gain() > worth_a_pass * last_gain && goes_on();) {
      last_gain = gain();
      for (const std::size_t block : widest_first()) {
        if (goes_on()) {
          sift(block);
        }
      }
    }
    return gain() >= worth_a_restart ? std::optional(order_) : std::nullopt;
  }

 private:
  static constexpr double most_earned = 16;
  static constexpr double worth_a_pass = 1.15;
  static constexpr double worth_a_restart = 1.6;
  static constexpr double most_growth = 1.3;

  std::vector<std::size_t> widest_first() const {
    std::vector<std::size_t> widths(order_.size());
    for (const std::size_t block : order_) {
      for (Var variable = first_[block]; variable < first_[block + 1]; ++variable) {
        widths[block] = std::max(widths[block], diagrams_.width(variable));
      }
    }
    std::vector<std::size_t> blocks = order_;
    std::erase_if(blocks, [&](std::size_t block) { return widths[block] == 0; });
    std::ranges::stable_sort(blocks, std::greater{}, [&](auto block) { return widths[block]; });
    return blocks;
  }

  /// Moves the block at `place` one place towards `goal`.
  void move(std::size_t& place, std::size_t goal) {
    budget_.check();
    const std::size_t top = goal > place ? place++ : --place;
    const std::size_t upper = order_[top];
    const std::size_t lower = order_[top + 1];
    for (Var sinking = first_[upper + 1]; sinking-- > first_[upper];) {
      for (Var rising = first_[lower]; rising < first_[lower + 1]; ++rising) {
        diagrams_.swap(sinking, rising);
      }
    }
    std::swap(order_[top], order_[top + 1]);
  }

  void sift(std::size_t block) {
    const std::size_t start = std::ranges::find(order_, block) - order_.begin();
    const std::size_t last = order_.size() - 1;
    const std::size_t nearer_end = 2 * start < last ? 0 : last;
    std::size_t place = start;
    std::size_t best_place = start;
    std::size_t best_size = diagrams_.size();
    for (const std::size_t end : {nearer_end, last - nearer_end}) {
      while (place != start) {
        move(place, start);
      }
      const double limit = most_growth * static_cast<double>(diagrams_.size());
      while (place != end && static_cast<double>(diagrams_.size()) <= limit) {
        move(place, end);
        if (diagrams_.size() < best_size) {
          best_size = diagrams_.size();
          best_place = place;
        }
      }
    }
    while (place != best_place) {
      move(place, best_place);
    }
  }

  SwappableDiagrams diagrams_;
  std::vector<std::size_t> order_;
  std::vector<Var> first_;  ///< The first variable of each block, and then the end.
  Budget& budget_;
};

}  // namespace

std::optional<std::vector<std::size_t>> better_order(std::span<const int> roots,
                                                     std::span<const int> blocks,
                                                     std::uint64_t effort, Budget& budget) {
  return Sifter(roots, blocks, budget).run(effort);
}

}  // namespace doxa::bdd_engine
