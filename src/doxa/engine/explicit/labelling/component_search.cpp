// Couvreur's check for generalised Büchi automata (FM 1999), without recursion. The nodes whose
// component is unfinished are "live", and `roots_` cuts them into the parts known to be strongly
// connected, each with the marks seen inside it. An edge back to a live node merges parts.
//
// Every live node can reach the node in hand. So once that one has an accepted run, they all have:
// they are labelled together, and no node is entered twice however many states are asked about.

#include "doxa/engine/explicit/labelling/component_search.hpp"

#include <algorithm>

namespace doxa::explicit_engine {
namespace {

// A node's status is one of these, or `first_live` plus its place among the live nodes, or
// `accepted` plus the number of its component.
constexpr std::uint32_t unvisited = 0;
constexpr std::uint32_t rejected = 1;
constexpr std::uint32_t first_live = 2;
constexpr std::uint32_t accepted = 1U << 31;

}  // namespace

ComponentSearch::ComponentSearch(const Product& product, Aim aim, Budget& budget)
    : product_(product),
      aim_(aim),
      budget_(budget),
      status_(product.size()),
      fairness_words_((product.fairness.size() + 63) / 64) {}

bool ComponentSearch::search(StateId state) {
  const Product::Node start{state, 0};
  if (status_[product_.index(start)] == unvisited) {
    bool found = enter(start, 0);
    while (!found && !frames_.empty()) {
      found = advance();
    }
    accept_live_nodes();
  }
  return status_[product_.index(start)] >= accepted;
}

std::optional<std::uint32_t> ComponentSearch::accepting_component(Product::Node node) const {
  const std::uint32_t status = status_[product_.index(node)];
  return status >= accepted ? std::optional(status - accepted) : std::nullopt;
}

bool ComponentSearch::enter(Product::Node node, Automaton::Marks marks) {
  if (++entered_ % 1024 == 0) {
    budget_.check();
  }
  const auto place = static_cast<std::uint32_t>(live_.size());
  if (first_live + place == accepted || components_ == accepted) {
    throw Stopped(StopReason::States);
  }
  live_.push_back(product_.index(node));
  status_[live_.back()] = first_live + place;
  frames_.push_back({node});
  roots_.push_back({.first = place, .entry_marks = marks});
  for (std::size_t set = 0; set < product_.fairness.size(); ++set) {
    if (set % 64 == 0) {
      unmet_fairness_.push_back(0);
    }
    if (!product_.fairness[set][node.state]) {
      unmet_fairness_.back() |= std::uint64_t{1} << (set % 64);
    }
  }
  return aim_ == Aim::Decide && product_.finishing_edge(node) != nullptr;
}

bool ComponentSearch::advance() {
  Frame& frame = frames_.back();
  const std::span<const StateId> successors = product_.graph.successors(frame.node.state);
  const std::vector<Automaton::Edge>& edges = product_.edges(frame.node);
  for (; frame.edge < edges.size(); ++frame.edge, frame.successor = 0) {
    const Automaton::Edge& edge = edges[frame.edge];
    if (frame.successor == 0 && !product_.continues(edge, frame.node.state)) {
      continue;
    }
    const std::uint32_t* statuses = &status_[product_.index({0, edge.target})];
    while (frame.successor < successors.size()) {
      const StateId next = successors[frame.successor++];
      const std::uint32_t status = statuses[next];
      if (status == rejected) {
        continue;
      }
      if (status == unvisited) {
        return enter({next, edge.target}, edge.marks);
      }
      if (status < accepted ? merge(status - first_live, edge.marks) : aim_ == Aim::Decide) {
        return true;
      }
    }
  }
  leave();
  return false;
}

bool ComponentSearch::merge(std::uint32_t place, Automaton::Marks marks) {
  while (roots_.back().first > place) {
    marks |= roots_.back().marks | roots_.back().entry_marks;
    roots_.pop_back();
    const std::size_t top = roots_.size() * fairness_words_;
    for (std::size_t word = top; word < top + fairness_words_; ++word) {
      unmet_fairness_[word - fairness_words_] &= unmet_fairness_[word];
    }
    unmet_fairness_.resize(top);
  }
  Root& root = roots_.back();
  root.marks |= marks;
  const bool fair = std::ranges::all_of(std::span(unmet_fairness_).last(fairness_words_),
                                        [](std::uint64_t unmet) { return unmet == 0; });
  root.accepting = fair && (product_.automaton.all_marks & ~root.marks) == 0;
  return root.accepting && aim_ == Aim::Decide;
}

void ComponentSearch::leave() {
  const std::size_t index = product_.index(frames_.back().node);
  frames_.pop_back();
  const Root root = roots_.back();
  if (live_[root.first] != index) {
    return;
  }
  const std::uint32_t status = root.accepting ? accepted + components_++ : rejected;
  for (const std::size_t member : std::span(live_).subspan(root.first)) {
    status_[member] = status;
  }
  live_.resize(root.first);
  roots_.pop_back();
  unmet_fairness_.resize(roots_.size() * fairness_words_);
}

void ComponentSearch::accept_live_nodes() {
  for (const std::size_t index : live_) {
    status_[index] = accepted;
  }
  live_.clear();
  frames_.clear();
  roots_.clear();
  unmet_fairness_.clear();
}

StateSet ComponentSearch::accepted_starts(const Product& product, std::size_t count,
                                          Budget& budget) {
  ComponentSearch search(product, Aim::Decide, budget);
  StateSet starts(product.graph.size());
  // Most steps lead to later states, so from the back most successors are already decided.
  for (std::size_t state = count; state-- > 0;) {
    if (search.search(state)) {
      starts.insert(state);
    }
  }
  return starts;
}

}  // namespace doxa::explicit_engine
