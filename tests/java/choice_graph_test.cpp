#include "doxa/java/calls/choice_graph.hpp"

#include <gtest/gtest.h>

#include <map>
#include <numeric>

#include "doxa/base/random.hpp"

namespace doxa::java {
namespace {

using Weights = std::vector<std::uint64_t>;

TEST(WholeWeights, AreExactForSmallFractions) {
  EXPECT_EQ(whole_weights({0.3, 0.7}), (Weights{3, 7}));
  EXPECT_EQ(whole_weights({1.0 / 3, 0.5, 1.0 / 6}), (Weights{2, 3, 1}));
  EXPECT_EQ(whole_weights({0.1 * 0.1, 0.1 * 0.9, 0.9}), (Weights{1, 9, 90}));
  EXPECT_EQ(whole_weights({1e-30, 1}), (Weights{1, std::uint64_t{1} << 40}));
}

TEST(ChoiceGraphs, KeepAFreeChoiceApartFromAWeightedOne) {
  const ChoiceGraph graph{{{{1, 2}, {}}, {}, {{1, 3}, {1, 3}}, {}}};
  std::string text;
  for (const ChoiceGraph::Path& path : graph.paths()) {
    for (const Decision& decision : path.decisions) {
      text += std::to_string(decision.option) + ":" + std::to_string(decision.weight) + " ";
    }
    text += "to " + std::to_string(path.ending) + "; ";
  }
  EXPECT_EQ(text, "0:0 to 1; 1:0 0:1 to 1; 1:0 1:3 to 3; ");
}

/// The chance of each ending, by moving all the probability one step at a time.
std::vector<double> naive_chances(const ChoiceGraph& graph) {
  std::vector<double> now(graph.nodes.size());
  now[0] = 1;
  for (int step = 0; step < 5000; ++step) {
    std::vector<double> next(now.size());
    for (std::size_t id = 0; id < now.size(); ++id) {
      const auto& [targets, weights] = graph.nodes[id];
      next[id] += targets.empty() ? now[id] : 0;
      for (std::size_t i = 0; i < targets.size(); ++i) {
        next[targets[i]] +=
            now[id] * weights[i] / std::accumulate(weights.begin(), weights.end(), 0.0);
      }
    }
    now = next;
  }
  return now;
}

TEST(ChoiceGraphs, GiveEachEndingItsProbabilityThroughLoops) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    ChoiceGraph graph{std::vector<ChoiceGraph::Node>(8)};
    for (std::size_t id = 0; id < 5; ++id) {
      for (std::size_t edges = 1 + random.below(3); edges > 0; --edges) {
        graph.nodes[id].next.push_back(static_cast<std::uint32_t>(random.below(8)));
        graph.nodes[id].weights.push_back(static_cast<double>(1 + random.below(3)));
      }
    }
    graph.close_traps();
    const std::vector<double> expected = naive_chances(graph);
    std::vector<double> found(8);
    for (const ChoiceGraph::Path& path : graph.paths()) {
      ASSERT_LE(path.decisions.size(), 1U);
      found[path.ending] =
          path.decisions.empty() ? 1 : static_cast<double>(path.decisions[0].weight);
    }
    const double total = std::accumulate(found.begin(), found.end(), 0.0);
    for (std::size_t id = 0; id < found.size(); ++id) {
      EXPECT_NEAR(found[id] / total, expected[id], 1e-9) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace doxa::java
