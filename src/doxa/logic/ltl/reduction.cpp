// Three reductions, repeated while they gain: components that lead to no accepting cycle go, edges
// that another edge makes needless go, and bisimilar states become one.

#include <algorithm>
#include <optional>

#include "doxa/logic/ltl/draft.hpp"

namespace doxa::ltl {
namespace {

/// Put off by every edge that lies on no accepting cycle, which makes such edges alike. No U has
/// this id.
constexpr std::uint32_t rejection = Terms::truth;

std::size_t size_of(const Draft& draft) {
  std::size_t size = draft.size();
  for (const auto& edges : draft) {
    for (const DraftEdge& edge : edges) {
      size += 1 + edge.guard.size();
    }
  }
  return size;
}

/// Keeps the states that state 0 reaches, numbered breadth first.
void renumber(Draft& draft) {
  std::vector<std::uint32_t> number(draft.size(), Components::unreached);
  std::vector<std::uint32_t> order = {0};
  number[0] = 0;
  Draft kept;
  while (kept.size() < order.size()) {
    kept.push_back(std::move(draft[order[kept.size()]]));
    for (DraftEdge& edge : kept.back()) {
      if (number[edge.target] == Components::unreached) {
        number[edge.target] = static_cast<std::uint32_t>(order.size());
        order.push_back(edge.target);
      }
      edge.target = number[edge.target];
    }
  }
  draft = std::move(kept);
}

bool is_accepting(const Draft& draft, const Components& components, std::uint32_t component) {
  std::optional<IdSet> never_met;
  for (const std::uint32_t state : components.members[component]) {
    for (const DraftEdge& edge : draft[state]) {
      if (components.of_state[edge.target] != component) {
        continue;
      }
      if (!never_met) {
        never_met = edge.postponed;
      }
      std::erase_if(*never_met, [&](std::uint32_t condition) {
        return !std::ranges::binary_search(edge.postponed, condition);
      });
    }
  }
  return never_met && never_met->empty();
}

void prune_components(Draft& draft) {
  const Components components(draft);
  std::vector<bool> useful(components.members.size());
  for (std::uint32_t component = 0; component < useful.size(); ++component) {
    const bool accepting = is_accepting(draft, components, component);
    useful[component] = accepting;
    for (const std::uint32_t state : components.members[component]) {
      for (DraftEdge& edge : draft[state]) {
        const std::uint32_t reached = components.of_state[edge.target];
        useful[component] = useful[component] || useful[reached];
        if (!accepting || reached != component) {
          edge.postponed = {rejection};
        }
      }
    }
  }
  for (auto& edges : draft) {
    std::erase_if(edges,
                  [&](const DraftEdge& edge) { return !useful[components.of_state[edge.target]]; });
  }
}

/// Lets `good` act on `edge`, which leads nowhere better. Returns true if that makes `edge`
/// needless. Where the guards are `a & b` and `a & !b & c`, the second loses its `!b`.
bool supersedes(const DraftEdge& good, DraftEdge& edge) {
  std::optional<LiteralId> clash;
  for (const LiteralId literal : good.guard) {
    if (std::ranges::binary_search(edge.guard, literal)) {
      continue;
    }
    if (clash || !std::ranges::binary_search(edge.guard, literal ^ 1)) {
      return false;
    }
    clash = literal ^ 1;
  }
  if (clash) {
    std::erase(edge.guard, *clash);
  }
  return !clash;
}

/// Only edges with one target are compared, except that an edge to a state that accepts all is as
/// good as any.
void drop_needless_edges(Draft& draft, std::uint32_t state, Budget& budget) {
  std::vector<DraftEdge>& edges = draft[state];
  std::ranges::sort(edges);
  std::vector<std::size_t> finishing;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (accepts_all(draft, edges[i].target)) {
      finishing.push_back(i);
    }
  }
  std::vector<bool> dropped(edges.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    budget.check();
    const auto is_superseded_by = [&](std::size_t other) {
      return other != i && !dropped[other] && supersedes(edges[other], edges[i]);
    };
    dropped[i] = std::ranges::any_of(finishing, is_superseded_by);
    const auto alike = std::ranges::equal_range(edges, edges[i].target, {}, &DraftEdge::target);
    for (auto other = alike.begin(); !dropped[i] && other != alike.end(); ++other) {
      dropped[i] = std::ranges::includes(edges[i].postponed, other->postponed) &&
                   is_superseded_by(other - edges.begin());
    }
  }
  std::vector<DraftEdge> kept;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (!dropped[i]) {
      kept.push_back(std::move(edges[i]));
    }
  }
  edges = std::move(kept);
}

void simplify_edges(Draft& draft, Budget& budget) {
  for (auto state = static_cast<std::uint32_t>(draft.size()); state-- > 0;) {
    drop_needless_edges(draft, state, budget);
    const auto accepts_the_rest = [&](const DraftEdge& edge) {
      return edge.guard.empty() &&
             (edge.target == state ? edge.postponed.empty() : accepts_all(draft, edge.target));
    };
    if (std::ranges::any_of(draft[state], accepts_the_rest)) {
      draft[state] = {DraftEdge{.target = state}};
    }
  }
}

/// Refines a partition until the states of a block have equal edges into equal blocks.
void merge_bisimilar_states(Draft& draft, Budget& budget) {
  std::vector<std::uint32_t> block(draft.size());
  std::map<std::vector<DraftEdge>, std::uint32_t> blocks;
  while (true) {
    const std::size_t count = blocks.size();
    blocks.clear();
    std::vector<std::uint32_t> finer;
    for (std::vector<DraftEdge> edges : draft) {
      budget.check();
      for (DraftEdge& edge : edges) {
        edge.target = block[edge.target];
      }
      std::ranges::sort(edges);
      edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
      finer.push_back(blocks.emplace(std::move(edges), blocks.size()).first->second);
    }
    if (blocks.size() == draft.size()) {
      return;
    }
    if (blocks.size() == count) {
      break;
    }
    block = std::move(finer);
  }
  // Blocks are numbered by their first state, so the last two rounds agree on the numbers.
  draft.resize(blocks.size());
  for (const auto& [edges, number] : blocks) {
    draft[number] = edges;
  }
}

}  // namespace

// The path-based algorithm of Gabow.
Components::Components(const Draft& draft) : of_state(draft.size(), unreached) {
  std::vector<std::uint32_t> place(draft.size(), unreached);  // On the stack `open`.
  std::vector<std::uint32_t> open;
  std::vector<std::uint32_t> roots;
  std::vector<std::pair<std::uint32_t, std::size_t>> path;
  const auto enter = [&](std::uint32_t state) {
    place[state] = static_cast<std::uint32_t>(open.size());
    roots.push_back(place[state]);
    open.push_back(state);
    path.emplace_back(state, 0);
  };
  enter(0);
  while (!path.empty()) {
    const auto [state, index] = path.back();
    if (index < draft[state].size()) {
      ++path.back().second;
      const std::uint32_t target = draft[state][index].target;
      if (place[target] == unreached) {
        enter(target);
      }
      while (of_state[target] == unreached && roots.back() > place[target]) {
        roots.pop_back();
      }
      continue;
    }
    path.pop_back();
    if (roots.back() == place[state]) {
      roots.pop_back();
      members.emplace_back(open.begin() + place[state], open.end());
      open.resize(place[state]);
      for (const std::uint32_t member : members.back()) {
        of_state[member] = static_cast<std::uint32_t>(members.size() - 1);
      }
    }
  }
}

bool accepts_all(const Draft& draft, std::uint32_t state) {
  return draft[state].size() == 1 && draft[state].front() == DraftEdge{.target = state};
}

void reduce(Draft& draft, Budget& budget) {
  std::size_t before = 0;
  do {
    before = size_of(draft);
    prune_components(draft);
    simplify_edges(draft, budget);
    renumber(draft);
    merge_bisimilar_states(draft, budget);
  } while (size_of(draft) < before);
}

}  // namespace doxa::ltl
