// A state has a race if one order of its steps leaves an outcome possible that another rules out,
// whatever is drawn. The outcomes that each component can reach are found 64 at a time, from the
// bottom up, so the first such state is one of the last at which the matter is open.
//
// Stubborn sets keep the outcomes of each state that they keep. But they can put a choice of order
// before a draw that it might have followed, and so hide a race, as they change probabilities
// (Baier, Größer and Ciesinski, QEST 2004). That takes a state which puts off steps and has a
// choice.
#include "doxa/engine/checks/races.hpp"

#include <bit>
#include <deque>
#include <set>

#include "doxa/base/vectors.hpp"

namespace doxa::checks_engine {
namespace {

constexpr std::uint32_t outcomes_at_once = 64;
constexpr std::uint32_t outcomes_at_a_glance = 4 * outcomes_at_once;
constexpr std::uint32_t no_outcome = ~std::uint32_t{0};

class RaceFinder {
 public:
  RaceFinder(const ExploredGraph& graph, const Components& components, const Outcomes& outcomes,
             Inspector& inspector, Lookout& lookout, Budget& budget)
      : graph_(graph),
        components_(components),
        outcomes_(outcomes),
        inspector_(inspector),
        lookout_(lookout),
        budget_(budget) {}

  RaceDoubts run(bool is_thorough) {
    for (; first_ < outcomes_.facts.size() &&
           (first_ < outcomes_at_a_glance || (is_thorough && !has_race_));
         first_ += outcomes_at_once) {
      tried_.clear();
      futures_.assign(components_.size(), {});
      for (std::size_t component = 0; component < components_.size(); ++component) {
        budget_.check();
        sum_up(component);
        for (const StateId state : components_.members(component)) {
          examine(state);
        }
      }
    }
    return doubts_;
  }

 private:
  /// What runs can settle in.
  struct Future {
    std::uint64_t present = 0;       ///< Of the outcomes from `first_` on.
    std::uint32_t any = no_outcome;  ///< One of all.
    bool has_several = false;
    bool is_open = false;  ///< There may be more.

    void add(const Future& other) {
      present |= other.present;
      has_several = has_several || other.has_several ||
                    (any != other.any && any != no_outcome && other.any != no_outcome);
      any = std::min(any, other.any);
      is_open = is_open || other.is_open;
    }
  };

  struct Step {
    State first;  ///< Of its trail.
    StateId target = 0;
  };

  struct Choice {
    std::vector<Step> steps;
    Future future;
  };

  const Future& future_of(StateId state) const { return futures_[components_.of[state]]; }
  bool is_present(std::uint32_t outcome) const { return outcome - first_ < outcomes_at_once; }

  void sum_up(std::size_t component) {
    Future future;
    bool is_bottom = true;
    bool puts_off = true;
    for (const StateId state : components_.members(component)) {
      future.is_open = future.is_open || graph_.node(state).is_open;
      puts_off = puts_off && graph_.node(state).puts_off;
      for (const StateId next : graph_.successors(state)) {
        future.add(future_of(next));
        is_bottom = is_bottom && components_.of[next] == component;
      }
      if (const auto own = is_bottom ? outcomes_.at.find(state) : outcomes_.at.end();
          own != outcomes_.at.end()) {
        const std::uint32_t outcome = own->second;
        future.add({is_present(outcome) ? std::uint64_t{1} << (outcome - first_) : 0, outcome});
      }
    }
    future.is_open = future.is_open || (is_bottom && puts_off);
    futures_[component] = future;
  }

  std::vector<Choice> choices_in(StateId state) {
    std::multimap<State, std::uint64_t> orders;
    for (InspectedStep& step : inspector_.all_steps(graph_.state(state).data())) {
      orders.emplace(graph_.reducer().forgotten(std::move(step.next)), step.order);
    }
    std::map<std::uint64_t, Choice> choices;
    std::map<std::uint64_t, std::set<State>> seen;
    graph_.retrace(state, [&](Reducer::Trail trail, StateId target) {
      for (auto [each, end] = orders.equal_range(trail.front()); each != end; ++each) {
        choices[each->second].steps.push_back({trail.front(), target});
        choices[each->second].future.add(future_of(target));
        seen[each->second].insert(trail.front());
      }
    });
    // A choice that is put off may share a successor with one that is not.
    for (const auto& [next, order] : orders) {
      if (!seen[order].contains(next)) {
        choices.erase(order);
      }
    }
    return transformed(choices, [](const auto& each) { return each.second; });
  }

  void examine(StateId state) {
    const std::span<const StateId> successors = graph_.successors(state);
    const Future& own = future_of(state);
    if (!own.has_several || successors.size() < 2) {
      return;
    }
    const auto is_narrower = [&](StateId next) {
      const Future& future = future_of(next);
      return !future.is_open && future.any != no_outcome && future.present != own.present &&
             !tried_.contains({future.present, own.present});
    };
    const bool may_hide = graph_.node(state).puts_off && !doubts_.needs_choices &&
                          graph_.reducer().keep() == Reducer::Keep::Ends;
    if (!may_hide && std::ranges::none_of(successors, is_narrower)) {
      return;
    }
    const std::vector<Choice> choices = choices_in(state);
    doubts_.needs_choices = doubts_.needs_choices || (may_hide && choices.size() > 1);
    for (const Choice& one : choices) {
      for (const Choice& other : choices) {
        const std::uint64_t lost = other.future.present & ~one.future.present;
        if (lost != 0 && !one.future.is_open && one.future.any != no_outcome &&
            tried_.insert({one.future.present, own.present}).second) {
          report(state, one, other, first_ + std::countr_zero(lost));
        }
      }
    }
  }

  /// Only `other` can lead to the outcome. It is set beside the one most like it.
  void report(StateId state, const Choice& one, const Choice& other, std::uint32_t outcome) {
    const FinalFacts& facts = *outcomes_.facts[outcome];
    const auto distance = [&](std::uint32_t rival) {
      return std::pair(outcomes_.facts[rival]->is_cut_short,
                       race_between(facts, *outcomes_.facts[rival]).subjects.size());
    };
    std::uint32_t rival = one.future.any;
    for (std::uint64_t rest = one.future.present; rest != 0; rest &= rest - 1) {
      rival = std::ranges::min(rival, first_ + std::countr_zero(rest), {}, distance);
    }
    Sighting sighting{race_between(facts, *outcomes_.facts[rival])};
    if (facts.is_cut_short || outcomes_.facts[rival]->is_cut_short) {
      doubts_.is_cut_short = true;
      return;
    }
    has_race_ = true;
    if (lookout_.wants(sighting.defect, graph_.depth(state))) {
      const Path start = graph_.run_to(state);
      sighting.paths = {run_on(start, one, rival), run_on(start, other, outcome)};
      lookout_.add(sighting);
    }
  }

  /// By a shortest way.
  Path run_on(Path run, const Choice& choice, std::uint32_t outcome) const {
    const auto leads_there = [&](StateId state) {
      const Future& future = future_of(state);
      return is_present(outcome) ? ((future.present >> (outcome - first_)) & 1) != 0
                                 : future.any == outcome;
    };
    const Step& step = *std::ranges::find_if(choice.steps, leads_there, &Step::target);
    std::unordered_map<StateId, StateId> parents = {{step.target, no_state}};
    std::deque<StateId> queue = {step.target};
    for (; !outcomes_.at.contains(queue.front()); queue.pop_front()) {
      budget_.check();
      for (const StateId next : graph_.successors(queue.front())) {
        if (leads_there(next) && parents.emplace(next, queue.front()).second) {
          queue.push_back(next);
        }
      }
    }
    std::vector<StateId> states;
    for (StateId state = queue.front(); state != step.target; state = parents[state]) {
      states.push_back(state);
    }
    std::ranges::reverse(states);
    graph_.reducer().follow(graph_.state(step.target), run, &step.first);
    graph_.extend(run, states);
    return run;
  }

  const ExploredGraph& graph_;
  const Components& components_;
  const Outcomes& outcomes_;
  Inspector& inspector_;
  Lookout& lookout_;
  Budget& budget_;
  std::uint32_t first_ = 0;
  std::vector<Future> futures_;  ///< By component.
  std::set<std::pair<std::uint64_t, std::uint64_t>> tried_;
  RaceDoubts doubts_;
  bool has_race_ = false;
};

}  // namespace

void Outcomes::add(StateId state, FinalFacts own) {
  const auto [entry, is_new] = numbers.emplace(std::move(own), facts.size());
  if (is_new) {
    facts.push_back(&entry->first);
  }
  at[state] = entry->second;
}

RaceDoubts find_races(const ExploredGraph& graph, const Components& components,
                      const Outcomes& outcomes, bool is_thorough, Inspector& inspector,
                      Lookout& lookout, Budget& budget) {
  return outcomes.facts.size() < 2
             ? RaceDoubts()
             : RaceFinder(graph, components, outcomes, inspector, lookout, budget).run(is_thorough);
}

}  // namespace doxa::checks_engine
