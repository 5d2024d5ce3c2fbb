#pragma once

#include <span>
#include <vector>

#include "doxa/base/random.hpp"
#include "doxa/lang/bdi/environment.hpp"

namespace doxa::bdi {

/// The outcomes of a step are the leaves of a tree of free and weighted decisions. Each is given by
/// the draws that lead to it, and they come in depth-first order.
using DrawTree = std::vector<std::span<const Draw>>;

struct Share {
  std::size_t outcome = 0;
  std::uint64_t weight = 1;
};
using Distribution = std::vector<Share>;

/// One distribution for each way of making the free decisions, each of which may depend on the
/// weighted ones before it. Throws a Fault if there are too many, or the weights overflow.
std::vector<Distribution> distributions_of(const DrawTree& tree);
/// Free decisions are made uniformly, unless they have likelihoods.
std::size_t sample_outcome(const DrawTree& tree, Random& random);

}  // namespace doxa::bdi
