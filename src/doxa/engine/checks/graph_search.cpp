// Mishaps are hazards of steps. What lasts for ever shows in the bottom components of the graph,
// which no run leaves: a wait in every state of one is never over, and if the final facts are the
// same in all of them, runs settle there.
//
// Stubborn sets keep all of that, provided that each bottom component has a state in which nothing
// is put off (Valmari, "Stubborn sets for reduced state space generation", 1990). One that has none
// gets one. From then on a state is also expanded wholly unless it has a successor that is still to
// be expanded (Bošnački and Holzmann, SPIN 2005), so that no further such component arises.
#include "doxa/engine/checks/graph_search.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::checks_engine {
namespace {

constexpr std::size_t first_stock = 512;

}  // namespace

GraphSearch::GraphSearch(Reducer& reducer, Inspector& inspector, Lookout& lookout, Budget& budget,
                         std::optional<Path> start)
    : inspector_(inspector),
      lookout_(lookout),
      budget_(budget),
      graph_(reducer, inspector.stepper().width(), budget),
      next_stock_(first_stock),
      has_begun_(start.has_value()) {
  if (start) {
    graph_.add_root(std::move(*start));
  }
}

void GraphSearch::begin() {
  has_begun_ = true;
  const std::size_t width = inspector_.stepper().width();
  StepList starts(width, false, &budget_);
  inspector_.stepper().initial_states(starts);
  for (std::size_t i = 0; i < starts.size(); ++i) {
    graph_.add_root({{State(starts[i], starts[i] + width)}});
  }
  for (const Hazard& hazard : starts.hazards()) {
    note_hazard(hazard, no_state);
  }
  for (const Defect& defect : inspector_.defects_of_start()) {
    if (graph_.size() > 0 && lookout_.wants(defect, 0)) {
      lookout_.add({defect, {graph_.run_to(0)}});
    }
  }
}

void GraphSearch::advance() {
  if (!has_begun_) {
    begin();
  }
  if (expanded_ < graph_.size()) {
    budget_.check();
    const auto state = static_cast<StateId>(expanded_++);
    expand(state, false);
    const std::span<const StateId> successors = graph_.successors(state);
    if (has_ignored_ && graph_.node(state).puts_off && successors.back() <= state) {
      expand(state, true);
    } else if (successors.empty() && !graph_.node(state).is_open) {
      ++stops_;
      settle({&state, 1});
    }
  }
  if (expanded_ == graph_.size() || expanded_ >= next_stock_) {
    next_stock_ = 2 * std::max(expanded_, first_stock / 2);
    take_stock();
  }
}

void GraphSearch::expand(StateId state, bool is_whole) {
  graph_.expand(state, is_whole, hazards_);
  bool has_new_mishap = false;
  for (const Hazard& hazard : hazards_) {
    const std::uint64_t key = hash_combine(hash_bytes(hazard.message.data(), hazard.message.size()),
                                           hazard.location.offset);
    if (hazards_seen_.insert(key).second) {
      has_new_mishap = has_new_mishap || hazard.mishap != Mishap::None;
      note_hazard(hazard, state);
    }
  }
  if (has_new_mishap) {
    note_mishaps(state);
  }
}

void GraphSearch::note_hazard(const Hazard& hazard, StateId state) {
  if (hazard.hides_steps() && !gap_) {
    gap_ = Reason::hazard(hazard);
  }
  if (hazard.mishap == Mishap::None && lookout_.wants(hazard)) {
    lookout_.add(hazard, state == no_state ? std::nullopt : std::optional(graph_.run_to(state)));
  }
}

/// They are taken from the model's own state, in which nothing is forgotten.
void GraphSearch::note_mishaps(StateId state) {
  const std::size_t steps = graph_.depth(state) + 1;
  const auto is_wanted = [&](const Defect& defect) { return lookout_.wants(defect, steps); };
  if (std::ranges::none_of(inspector_.all_steps(graph_.state(state).data()), [&](const auto& step) {
        return std::ranges::any_of(step.defects, is_wanted);
      })) {
    return;
  }
  Path run = graph_.run_to(state);
  report_steps(
      inspector_.all_steps(run.states.back().data()), {}, run.states.size(), [&] { return run; },
      lookout_);
}

void GraphSearch::take_stock() {
  const Components components(graph_, budget_);
  std::vector<StateId> ignoring;
  for (std::size_t component = 0; component < components.size(); ++component) {
    const std::span<const StateId> members = components.members(component);
    const auto stays = [&](StateId state) {
      return !graph_.node(state).is_open &&
             std::ranges::all_of(graph_.successors(state),
                                 [&](StateId next) { return components.of[next] == component; });
    };
    if (graph_.successors(members[0]).empty() || !std::ranges::all_of(members, stays)) {
      continue;
    }
    const StateId first = std::ranges::min(members);
    if (std::ranges::all_of(members, [&](StateId state) { return graph_.node(state).puts_off; })) {
      ignoring.push_back(first);
    } else if (settled_.insert(first).second) {
      settle(members);
    }
  }
  const bool is_last = ignoring.empty() && expanded_ == graph_.size();
  if (lookout_.seeks(Check::Race)) {
    doubts_ = find_races(graph_, components, outcomes_, is_last, inspector_, lookout_, budget_);
  }
  for (const StateId state : ignoring) {
    has_ignored_ = true;
    expand(state, true);
  }
  is_finished_ = is_last;
}

void GraphSearch::settle(std::span<const StateId> component) {
  const StateId first = std::ranges::min(component);
  const State own = graph_.state(first);
  if (std::ranges::all_of(component, [&](StateId state) {
        return inspector_.holds_up_time(graph_.state(state).data());
      })) {
    lookout_.note_stalled_time();
    return;
  }
  std::vector<Wait> waits = inspector_.waits(own.data());
  const std::size_t steps = waits.empty() ? 0 : graph_.depth(first);
  std::erase_if(waits, [&](const Wait& wait) { return !lookout_.wants(wait.defect, steps); });
  std::optional<FinalFacts> facts;
  if (lookout_.seeks(Check::Race)) {
    facts = inspector_.final_facts(own.data());
  }
  for (std::size_t i = 0; i < component.size() && (facts || !waits.empty()); ++i) {
    graph_.retrace(component[i], [&](Reducer::Trail trail, StateId /*target*/) {
      for (const State& state : trail) {
        budget_.check();
        if (!waits.empty()) {
          keep_common(waits, inspector_.waits(state.data()));
        }
        if (facts && *facts != inspector_.final_facts(state.data())) {
          facts.reset();
        }
      }
    });
  }
  if (facts) {
    outcomes_.add(first, std::move(*facts));
  }
  if (waits.empty()) {
    return;
  }
  const Path run = graph_.run_to(first);
  const std::vector<Wait> forgotten = inspector_.waits(own.data());
  const std::vector<Wait> real = inspector_.waits(run.states.back().data());
  for (std::size_t i = 0; i < real.size(); ++i) {
    if (contains(waits, forgotten.at(i).identity, &Wait::identity)) {
      lookout_.add({real[i].defect, {run}});
    }
  }
}

Census GraphSearch::census() const {
  const Reducer& reducer = graph_.reducer();
  Census census{.complete = !gap_ && reducer.keep() == Reducer::Keep::Everything,
                .reason = gap_,
                .states = std::to_string(graph_.size()),
                .transitions = std::to_string(graph_.edge_count()),
                .deadlocks = std::to_string(stops_)};
  if (reducer.keep() != Reducer::Keep::Everything) {
    census.reductions = {reducer.has_partial_order() ? "partial order" : "forgetting"};
  }
  return census;
}

}  // namespace doxa::checks_engine
