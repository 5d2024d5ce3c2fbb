// The last step of the translation turns conditions into marks. A run ends up in one component, so
// each component numbers its own conditions from mark 0.

#include "doxa/logic/automaton.hpp"

#include <algorithm>
#include <map>

#include "doxa/logic/ltl/draft.hpp"

namespace doxa {
namespace {

constexpr std::size_t mark_count = 64;

/// The conditions that matter in a component: one that is met wherever another is, is left out.
ltl::IdSet conditions_of(const ltl::Draft& draft, const ltl::Components& components,
                         std::uint32_t component) {
  std::map<std::uint32_t, ltl::IdSet> postponing_edges;
  std::uint32_t number = 0;
  for (const std::uint32_t state : components.members[component]) {
    for (const ltl::DraftEdge& edge : draft[state]) {
      if (components.of_state[edge.target] == component) {
        for (const std::uint32_t condition : edge.postponed) {
          postponing_edges[condition].push_back(number);
        }
        ++number;
      }
    }
  }
  ltl::IdSet conditions;
  for (auto entry = postponing_edges.begin(); entry != postponing_edges.end();) {
    const auto is_harder = [&](const auto& other) {
      return other.first != entry->first && std::ranges::includes(other.second, entry->second);
    };
    if (std::ranges::any_of(postponing_edges, is_harder)) {
      entry = postponing_edges.erase(entry);
    } else {
      conditions.push_back((entry++)->first);
    }
  }
  return conditions;
}

/// Where a component has too many conditions, the last mark stands for all those from its own on.
/// A state then also holds which of them it waits for.
class MarkAssigner {
 public:
  explicit MarkAssigner(const ltl::Draft& draft) : draft_(draft), components_(draft) {
    std::size_t marks = 1;
    for (std::uint32_t component = 0; component < components_.members.size(); ++component) {
      conditions_.push_back(conditions_of(draft, components_, component));
      marks = std::clamp(conditions_.back().size(), marks, mark_count);
    }
    automaton_.all_marks = ~Automaton::Marks{0} >> (mark_count - marks);
  }

  Automaton finish(Budget& budget) {
    state_for({0, last_mark});
    for (std::uint32_t id = 0; id < states_.size(); ++id) {
      budget.check();
      const Place place = states_[id];
      std::vector<Automaton::Edge> edges;
      for (const ltl::DraftEdge& edge : draft_[place.state]) {
        edges.push_back(mark(place, edge));
      }
      automaton_.edges.push_back(std::move(edges));
      if (ltl::accepts_all(draft_, place.state)) {
        automaton_.accept_all = id;
      }
    }
    return std::move(automaton_);
  }

 private:
  static constexpr std::size_t last_mark = mark_count - 1;

  struct Place {
    std::uint32_t state;
    std::size_t awaited;
    auto operator<=>(const Place&) const = default;
  };

  std::uint32_t state_for(const Place& place) {
    const auto [entry, is_new] = ids_.emplace(place, states_.size());
    if (is_new) {
      states_.push_back(place);
    }
    return entry->second;
  }

  Automaton::Edge mark(const Place& place, const ltl::DraftEdge& edge) {
    Automaton::Edge marked;
    for (const ltl::LiteralId literal : edge.guard) {
      marked.guard.push_back({literal / 2, literal % 2 == 0});
    }
    std::size_t awaited = last_mark;
    const std::uint32_t component = components_.of_state[place.state];
    if (components_.of_state[edge.target] == component) {
      const ltl::IdSet& conditions = conditions_[component];
      const auto is_met = [&](std::size_t index) {
        return !std::ranges::binary_search(edge.postponed, conditions[index]);
      };
      marked.marks = automaton_.all_marks;
      for (std::size_t i = 0; i < std::min(conditions.size(), last_mark); ++i) {
        marked.marks ^= is_met(i) ? 0 : Automaton::Marks{1} << i;
      }
      std::size_t unmet = place.awaited;
      while (unmet < conditions.size() && is_met(unmet)) {
        ++unmet;
      }
      if (unmet < conditions.size()) {
        marked.marks ^= Automaton::Marks{1} << last_mark;
        awaited = unmet;
      }
    }
    marked.target = state_for({edge.target, awaited});
    return marked;
  }

  const ltl::Draft& draft_;
  ltl::Components components_;
  std::vector<ltl::IdSet> conditions_;  ///< By component.
  std::map<Place, std::uint32_t> ids_;
  std::vector<Place> states_;
  Automaton automaton_;
};

}  // namespace

Automaton translate(const Formula& path_formula, Budget& budget) {
  ltl::Terms terms(budget);
  const ltl::TermId start = terms.add(path_formula);
  ltl::Draft draft = ltl::build_tableau(terms, start, budget);
  ltl::reduce(draft, budget);
  Automaton automaton = MarkAssigner(draft).finish(budget);
  automaton.propositions = terms.propositions();
  return automaton;
}

}  // namespace doxa
