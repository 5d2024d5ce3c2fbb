// Most agents have no loop. Then one backward pass gives the value of entering each state in each
// stage of the watcher, and no product need be built.

#include "doxa/engine/prob/acyclic.hpp"

#include <array>

#include "doxa/engine/prob/structure.hpp"

namespace doxa::prob_engine {
namespace {

constexpr std::size_t most_stages = 4;

template <bool Maximise>
Interval best_of_state(const Mdp& mdp, StateId state, const Interval* values) {
  Interval best = Interval::of(Maximise ? 0 : 1);
  const std::span<const StateId> successors = mdp.successors(state);
  if (successors.size() == mdp.choices(state).size()) {
    for (const StateId target : successors) {
      keep_best(best, values[target], Maximise);
    }
    return best;
  }
  for (const ChoiceId choice : mdp.choices(state)) {
    if (mdp.lottery(choice).weights.empty()) {
      for (const StateId target : mdp.outcomes(choice)) {
        keep_best(best, values[target], Maximise);
      }
    } else {
      keep_best(best, value_of(mdp, choice, values, false), Maximise);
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

std::optional<Interval> solve_acyclic(const Unfolding& unfolding, std::span<const StateId> order,
                                      Watcher& watcher, bool maximise, Budget& budget) {
  const std::size_t stages = watcher.count_stages(most_stages);
  if (stages > most_stages) {
    return std::nullopt;
  }
  const Mdp& mdp = unfolding.mdp;
  std::array<explicit_engine::PageArray<Interval>, most_stages> entering;
  for (std::size_t stage = 0; stage < stages; ++stage) {
    entering[stage].reserve_exactly(mdp.size());
  }
  for (const StateId state : order) {
    pace(state, budget);
    Watcher::Stage solved = no_state;
    Interval value;
    for (Watcher::Stage before = 0; before < stages; ++before) {
      Watcher::Stage stage = watcher.after(Watcher::start + before, state);
      if (stage == open_sink) {
        return std::nullopt;
      }
      stage = unfolding.stops[state] ? watcher.settle(stage, state) : stage;
      if (stage < sink_count) {
        value = Interval::of(stage == accept_sink ? 1 : 0);
      } else if (stage != solved) {
        const Interval* next = entering[stage - Watcher::start].data();
        value = maximise ? best_of_state<true>(mdp, state, next)
                         : best_of_state<false>(mdp, state, next);
      }
      solved = stage;
      entering[before][state] = value;
    }
  }
  return entering[0][0];
}

}  // namespace doxa::prob_engine
