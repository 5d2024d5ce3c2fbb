// Each edge that leads back onto the stack of a depth-first search closes a cycle.
#include "doxa/engine/explicit/reduce/cycles.hpp"

namespace doxa::explicit_engine {

std::vector<std::vector<StateId>> find_cycles(const Graph& graph, const StateSet& within,
                                              std::size_t most, Budget& budget) {
  constexpr std::size_t most_states_given = 32;
  struct Visit {
    StateId state = 0;
    std::uint32_t tried = 0;
  };
  std::vector<std::vector<StateId>> cycles;
  std::vector<Visit> stack;
  StateSet entered = ~within;
  StateSet left = entered;
  for (StateId root = 0; root < graph.edges.count && cycles.size() < most; ++root) {
    if (!entered[root]) {
      entered.insert(root);
      stack.push_back({root});
    }
    while (!stack.empty() && cycles.size() < most) {
      budget.check();
      Visit& visit = stack.back();
      const std::span<const StateId> successors = graph.successors(visit.state);
      if (visit.tried == successors.size() || graph.edges.stops[visit.state]) {
        left.insert(visit.state);
        stack.pop_back();
      } else if (const StateId next = successors[visit.tried++]; !entered[next]) {
        entered.insert(next);
        stack.push_back({next});
      } else if (!left[next]) {
        std::vector<StateId>& cycle = cycles.emplace_back(1, visit.state);
        while (cycle.back() != next && cycle.size() < most_states_given) {
          cycle.push_back(stack[stack.size() - 1 - cycle.size()].state);
        }
      }
    }
  }
  return cycles;
}

}  // namespace doxa::explicit_engine
