// Walks over a diagram that build no node.

#include <gmpxx.h>

#include <unordered_map>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/bdd/diagram/bdd.hpp"
#include "doxa/engine/bdd/diagram/kernel.hpp"

namespace doxa::bdd_engine {

std::vector<kernel::Ref> kernel::nodes_under(std::span<const Ref> roots, std::size_t most) {
  static std::vector<bool> listed;
  std::vector<kernel::Ref> nodes;
  const auto list = [&](kernel::Ref node) {
    if (node <= kernel::one) {
      return;
    }
    if (static_cast<std::size_t>(node) >= listed.size()) {
      listed.resize(2 * static_cast<std::size_t>(node));
    }
    if (!listed[node]) {
      nodes.push_back(node);
      listed[node] = true;
    }
  };
  const auto unlist = [&] {
    for (const kernel::Ref node : nodes) {
      listed[node] = false;
    }
  };

  try {
    std::ranges::for_each(roots, list);
    for (std::size_t done = 0; done < nodes.size() && nodes.size() <= most;) {
      const kernel::Node& node = kernel::bddnodes[nodes[done++]];
      list(node.low);
      list(node.high);
    }
  } catch (...) {
    unlist();
    throw;
  }
  unlist();
  return nodes;
}

std::size_t Bdd::size() const {
  return kernel::nodes_under({&node_, 1}).size();
}

std::vector<Var> Bdd::support() const {
  std::vector<Var> variables;
  for (const kernel::Ref node : kernel::nodes_under({&node_, 1})) {
    const Var variable = kernel::level(node);
    if (variables.empty() || variables.back() != variable) {
      variables.push_back(variable);
    }
  }
  sort_unique(variables);
  return variables;
}

int Bdd::top_level() const {
  return kernel::level(node_);
}

std::vector<Var> some_solution(const Bdd& function) {
  std::vector<Var> raised;
  for (kernel::Ref at = function.node(); at > kernel::one;) {
    const kernel::Node& node = kernel::bddnodes[at];
    if (node.low == kernel::zero) {
      raised.push_back(kernel::level(at));
    }
    at = node.low == kernel::zero ? node.high : node.low;
  }
  return raised;
}

std::string count_solutions(const Bdd& function, std::span<const Var> variables) {
  // The counted variables that lie above each level.
  std::vector<unsigned long> above(kernel::level(kernel::one) + 1);
  for (const Var variable : variables) {
    above[variable + 1] = 1;
  }
  for (std::size_t at = 1; at < above.size(); ++at) {
    above[at] += above[at - 1];
  }

  const kernel::Ref root = function.node();
  std::vector<kernel::Ref> nodes = kernel::nodes_under({&root, 1});
  std::ranges::sort(nodes, std::greater{}, kernel::level);
  std::unordered_map<kernel::Ref, mpz_class> counts{{kernel::zero, 0}, {kernel::one, 1}};
  counts.reserve(nodes.size() + 2);
  const auto count_from = [&](int at_level, kernel::Ref node) {
    return mpz_class(counts[node] << (above[kernel::level(node)] - above[at_level]));
  };
  for (const kernel::Ref node : nodes) {
    const int below = kernel::level(node) + 1;
    mpz_class count = count_from(below, kernel::bddnodes[node].low);
    count += count_from(below, kernel::bddnodes[node].high);
    counts[node] = std::move(count);
  }
  return count_from(0, root).get_str();
}

}  // namespace doxa::bdd_engine
