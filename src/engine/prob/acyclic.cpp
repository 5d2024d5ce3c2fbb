// Most agents have no loop. Then one backward pass gives the value of entering each state in each
// stage of the watcher, and no product need be built.

#include "doxa/engine/prob/acyclic.hpp"

#include <array>

#include "doxa/engine/prob/structure.hpp"

namespace doxa::prob_engine {
namespace {

constexpr std::size_t most_stages = 4;

/// Both extremes are found in one pass, which then walks the process and the watcher only once.
struct Values {
  explicit_engine::PageArray<Interval> least;
  explicit_engine::PageArray<Interval> greatest;
};

Extremes best_of_state(const Mdp& mdp, StateId state, const Values& next) {
  Extremes best{Interval::of(1), Interval::of(0)};
  const auto keep_best_of = [&](std::span<const StateId> targets) {
    for (const StateId target : targets) {
      keep_best(best.least, next.least[target], false);
      keep_best(best.greatest, next.greatest[target], true);
    }
  };
  const std::span<const StateId> successors = mdp.successors(state);
  if (successors.size() == mdp.choices(state).size()) {
    keep_best_of(successors);
    return best;
  }
  for (const ChoiceId choice : mdp.choices(state)) {
    if (mdp.lottery(choice).weights.empty()) {
      keep_best_of(mdp.outcomes(choice));
    } else {
      keep_best(best.least, value_of(mdp, choice, next.least.data(), false), false);
      keep_best(best.greatest, value_of(mdp, choice, next.greatest.data(), false), true);
    }
  }
  return best;
}

}  // namespace

std::vector<StateId> backward_order(const Unfolding& unfolding, Budget& budget) {
  Components components(unfolding.mdp, budget);
  std::size_t stops = 0;
  unfolding.stops.for_each([&](StateId /*stop*/) { ++stops; });
  return components.cyclic_count == stops ? std::move(components.order) : std::vector<StateId>();
}

std::optional<Extremes> solve_acyclic(const Unfolding& unfolding, std::span<const StateId> order,
                                      Watcher& watcher, Budget& budget) {
  const std::size_t stages = watcher.count_stages(most_stages);
  if (stages > most_stages) {
    return std::nullopt;
  }
  const Mdp& mdp = unfolding.mdp;
  std::array<Values, most_stages> entering;
  for (std::size_t stage = 0; stage < stages; ++stage) {
    entering[stage].least.reserve_exactly(mdp.size());
    entering[stage].greatest.reserve_exactly(mdp.size());
  }
  for (const StateId state : order) {
    pace(state, budget);
    Watcher::Stage solved = no_state;
    Extremes value;
    for (Watcher::Stage before = 0; before < stages; ++before) {
      Watcher::Stage stage = watcher.after(Watcher::start + before, state);
      if (stage == open_sink) {
        return std::nullopt;
      }
      stage = unfolding.stops[state] ? watcher.settle(stage, state) : stage;
      if (stage < sink_count) {
        value.least = value.greatest = Interval::of(stage == accept_sink ? 1 : 0);
      } else if (stage != solved) {
        value = best_of_state(mdp, state, entering[stage - Watcher::start]);
      }
      solved = stage;
      entering[before].least[state] = value.least;
      entering[before].greatest[state] = value.greatest;
    }
  }
  return Extremes{entering[0].least[0], entering[0].greatest[0]};
}

}  // namespace doxa::prob_engine
