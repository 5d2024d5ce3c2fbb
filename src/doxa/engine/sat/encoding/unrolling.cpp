#include "doxa/engine/sat/encoding/unrolling.hpp"

#include <utility>

// Each state is a function of the one before, not a fresh vector tied to it by a relation. So what
// is constant stays constant, equal gates merge, and the solver never sees a bit that nothing
// reads.

namespace doxa::sat_engine {

void Problem::look_at(const std::vector<Bit>& state) {
  copier.restart([this, &state](std::uint32_t gate) {
    const std::optional<Slot> slot = machine.slot_of(gate);
    return slot ? state[*slot] : circuit.input();
  });
}

std::vector<Bit> Problem::initial_state() {
  std::vector<Bit> state(machine.slots().size());
  for (Slot slot = 0; slot < state.size(); ++slot) {
    const std::optional<bool> value = machine.initial_value(slot);
    state[slot] = value ? constant_bit(*value) : circuit.input();
  }
  return state;
}

std::vector<Bit> Problem::any_state() {
  std::vector<Bit> state(machine.slots().size());
  for (Slot slot = 0; slot < state.size(); ++slot) {
    state[slot] =
        machine.is_frozen(slot) ? constant_bit(*machine.initial_value(slot)) : circuit.input();
  }
  return state;
}

Unrolling::Unrolling(Problem& problem, const StepPlan& plan, std::vector<Bit> start)
    : problem_(problem),
      plan_(plan),
      states_{std::move(start)},
      goes_on_{problem.circuit.input()} {}

/// Adds a firing of `move` in the state that the problem looks at, unless it cannot be enabled.
bool Unrolling::offer(const Move& move, std::vector<Firing>& step) {
  problem_.machine.budget().check();
  const Bit enabled = problem_.copier.copy(move.enabled);
  if (enabled == Circuit::no) {
    return false;
  }
  Firing& firing = step.emplace_back(Firing{&move, problem_.circuit.input()});
  problem_.demand_if(firing.fires, enabled);
  firing.values.reserve(move.writes.size());
  for (const Move::Write& write : move.writes) {
    firing.values.push_back(problem_.copier.copy(write.value));
  }
  return true;
}

void Unrolling::apply(const Firing& firing, Bit condition, std::vector<Bit>& state) {
  for (std::size_t i = 0; i < firing.values.size(); ++i) {
    Bit& bit = state[firing.move->writes[i].slot];
    bit = problem_.circuit.if_then_else(condition, firing.values[i], bit);
  }
}

void Unrolling::extend() {
  Circuit& circuit = problem_.circuit;
  std::vector<Bit> state = states_.back();
  std::vector<Firing> step;
  for (const Move* move : plan_.shared) {
    problem_.look_at(state);
    if (offer(*move, step)) {
      apply(step.back(), step.back().fires, state);
    }
  }

  const std::size_t first_lone = step.size();
  problem_.look_at(state);
  for (const Move* move : plan_.lone) {
    offer(*move, step);
  }
  Bit one_fires = Circuit::no;
  for (std::size_t i = first_lone; i < step.size(); ++i) {
    problem_.demand_if(one_fires, !step[i].fires);
    one_fires = circuit.either(one_fires, step[i].fires);
    // If the only move does not fire, the path has ended, and the state does not matter.
    apply(step[i], step.size() == 1 ? Circuit::yes : step[i].fires, state);
  }

  const Bit happens = goes_on_.back();
  std::vector<Bit> reasons;
  for (const Firing& firing : step) {
    problem_.demand_if(firing.fires, happens);
    reasons.push_back(firing.fires);
  }
  problem_.demand_if(happens, circuit.any(reasons));
  goes_on_.push_back(circuit.input());
  problem_.demand_if(goes_on_.back(), happens);
  states_.push_back(std::move(state));
  steps_.push_back(std::move(step));
}

Snapshot Unrolling::snapshot_in(const std::vector<bool>& values, std::size_t position) const {
  Snapshot snapshot;
  snapshot.reserve(states_[position].size());
  for (const Bit bit : states_[position]) {
    snapshot.push_back(bit.value_in(values));
  }
  return snapshot;
}

std::vector<State> Unrolling::states_in(const std::vector<bool>& values, std::size_t steps,
                                        std::vector<std::size_t>& positions) const {
  const Machine& machine = problem_.machine;
  std::vector<State> states{machine.pack(snapshot_in(values, 0))};
  positions = {0};
  for (std::size_t position = 0; position < steps; ++position) {
    for (const Firing& firing : steps_[position]) {
      if (!firing.fires.value_in(values)) {
        continue;
      }
      machine.budget().check();
      State next = states.back();
      for (std::size_t i = 0; i < firing.values.size(); ++i) {
        machine.store(firing.move->writes[i].slot, firing.values[i].value_in(values), next);
      }
      if (!machine.is_repeat_of_stop(firing.move)) {
        states.push_back(std::move(next));
      }
    }
    positions.push_back(states.size() - 1);
  }
  return states;
}

}  // namespace doxa::sat_engine
