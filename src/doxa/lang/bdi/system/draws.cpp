#include "doxa/lang/bdi/system/draws.hpp"

#include <fmt/core.h>

#include <numeric>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/limits.hpp"

namespace doxa::bdi {
namespace {

constexpr std::size_t max_distributions = 100'000;

/// The leaves below one node of the tree.
struct Subtree {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t depth = 0;
  std::uint64_t weight = 0;

  bool is_leaf() const { return end - begin == 1; }
};

std::vector<Subtree> children_of(const DrawTree& tree, const Subtree& node) {
  std::vector<Subtree> children;
  for (std::size_t i = node.begin; i < node.end; ++i) {
    if (tree[i].size() <= node.depth) {
      throw InternalError("two outcomes of an environment have the same draws");
    }
    const Draw& draw = tree[i][node.depth];
    if (i == node.begin || draw.option != tree[i - 1][node.depth].option) {
      children.push_back({i, i, node.depth + 1, draw.weight});
    }
    ++children.back().end;
  }
  return children;
}

std::uint64_t exact_product(std::uint64_t left, std::uint64_t right) {
  std::uint64_t product = 0;
  if (__builtin_mul_overflow(left, right, &product)) {
    throw Fault::cutoff("the probabilities of one step are too fine to be kept exactly");
  }
  return product;
}

/// A weighted node's distribution, given one for each of its children.
Distribution mixture(const std::vector<Subtree>& children,
                     const std::vector<const Distribution*>& parts) {
  std::vector<std::uint64_t> totals(parts.size());
  std::uint64_t common = 1;
  std::uint64_t all_weights = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const Share& share : *parts[i]) {
      totals[i] += share.weight;
    }
    common = exact_product(common / std::gcd(common, totals[i]), totals[i]);
    all_weights += children[i].weight;
  }
  exact_product(common, all_weights);  // The new total, which bounds each weight below.
  Distribution mixed;
  std::uint64_t divisor = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const Share& share : *parts[i]) {
      mixed.push_back({share.outcome, children[i].weight * (common / totals[i]) * share.weight});
      divisor = std::gcd(divisor, mixed.back().weight);
    }
  }
  for (Share& share : mixed) {
    share.weight /= divisor;
  }
  return mixed;
}

std::vector<Distribution> distributions_below(const DrawTree& tree, const Subtree& node) {
  if (node.is_leaf()) {
    return {{{node.begin, 1}}};
  }
  if (node.depth > max_nesting) {
    throw Fault::cutoff(fmt::format("one step makes more than {} choices in a row", max_nesting));
  }
  const std::vector<Subtree> children = children_of(tree, node);
  const bool is_free = children[0].weight == 0;
  std::vector<Distribution> all;
  std::vector<std::vector<Distribution>> options;
  std::size_t combinations = 1;
  for (const Subtree& child : children) {
    std::vector<Distribution> below = distributions_below(tree, child);
    if (is_free) {
      append_all(all, below);
      continue;
    }
    combinations *= below.size();
    if (combinations > max_distributions) {
      throw Fault::cutoff("one step has too many free choices after a weighted one", {},
                          "make the free choices first");
    }
    options.push_back(std::move(below));
  }
  for (std::size_t combination = 0; !is_free && combination < combinations; ++combination) {
    std::vector<const Distribution*> parts;
    std::size_t digits = combination;
    for (const std::vector<Distribution>& option : options) {
      parts.push_back(&option[digits % option.size()]);
      digits /= option.size();
    }
    all.push_back(mixture(children, parts));
  }
  return all;
}

/// Uniform, except that the children with a likelihood divide their common share by it.
std::size_t free_choice(const DrawTree& tree, const std::vector<Subtree>& children,
                        Random& random) {
  const auto likelihood = [&](std::size_t child) {
    return tree[children[child].begin][children[child].depth - 1].likelihood;
  };
  std::size_t chosen = random.below(children.size());
  if (likelihood(chosen) == 0) {
    return chosen;
  }
  double total = 0;
  for (std::size_t child = 0; child < children.size(); ++child) {
    total += likelihood(child);
  }
  constexpr std::uint64_t grains = std::uint64_t{1} << 53;
  double ticket = total * static_cast<double>(random.below(grains)) / grains;
  for (std::size_t child = 0; child < children.size() && ticket >= 0; ++child) {
    chosen = likelihood(child) > 0 ? child : chosen;
    ticket -= likelihood(child);
  }
  return chosen;
}

}  // namespace

std::vector<Distribution> distributions_of(const DrawTree& tree) {
  return tree.empty() ? std::vector<Distribution>() : distributions_below(tree, {0, tree.size()});
}

std::size_t sample_outcome(const DrawTree& tree, Random& random) {
  Subtree node{0, tree.size()};
  while (!node.is_leaf()) {
    const std::vector<Subtree> children = children_of(tree, node);
    std::uint64_t total = 0;
    for (const Subtree& child : children) {
      total += child.weight;
    }
    std::size_t chosen = 0;
    if (total == 0) {
      chosen = free_choice(tree, children, random);
    } else {
      for (std::uint64_t ticket = random.below(total); ticket >= children[chosen].weight;
           ++chosen) {
        ticket -= children[chosen].weight;
      }
    }
    node = children[chosen];
  }
  return node.begin;
}

}  // namespace doxa::bdi
