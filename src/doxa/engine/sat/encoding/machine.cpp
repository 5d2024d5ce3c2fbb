#include "doxa/engine/sat/encoding/machine.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/model/system/sat_solver.hpp"

namespace doxa::sat_engine {
namespace {

Bit inputs_in_range(Encoding& encoding, const Transition& transition) {
  const auto in_domain = [&](VariableId input) { return encoding.in_domain(input); };
  return encoding.circuit().all(transformed(transition.inputs, in_domain));
}

}  // namespace

Bit hazard_condition(Encoding& encoding, const Transition& transition,
                     const GuardedHazard& hazard) {
  const Bit in_range = inputs_in_range(encoding, transition);
  return encoding.circuit().both(in_range, encoding.condition(hazard.condition));
}

Bit steps_in_doubt(Encoding& encoding, bool or_overflowing) {
  std::vector<Bit> doubts;
  for (const Transition& transition : encoding.system().transitions) {
    for (const GuardedHazard& guarded : transition.hazards) {
      if (guarded.hazard.hides_steps() ||
          (or_overflowing && guarded.hazard.kind == Hazard::Kind::Overflow)) {
        doubts.push_back(hazard_condition(encoding, transition, guarded));
      }
    }
  }
  return encoding.circuit().any(doubts);
}

Machine::Machine(const System& system, Budget& budget)
    : encoding_(system), layout_(system), budget_(budget), cofactor_(circuit(), circuit()) {
  slot_by_gate_.resize(circuit().size());
  for (VariableId id = 0; id < system.variables.size(); ++id) {
    const Encoding::Bits& bits = encoding_.bits(id);
    for (std::uint32_t i = 0; i < bits.size() && !system.variables[id].is_input; ++i) {
      slot_by_gate_[bits[i].gate()] = static_cast<Slot>(slots_.size());
      slots_.push_back(bits[i]);
      places_.push_back({id, i});
    }
  }
  find_initial_values();
  moves_.reserve(system.transitions.size());
  for (const Transition& transition : system.transitions) {
    budget.check();
    moves_.push_back(encode_move(transition));
  }
}

std::optional<Slot> Machine::slot_of(std::uint32_t gate) const {
  return gate < slot_by_gate_.size() ? slot_by_gate_[gate] : std::nullopt;
}

std::vector<Slot> Machine::view(const std::vector<AgentId>& agents) const {
  std::vector<Slot> seen;
  for (const AgentId agent : agents) {
    for (const VariableId variable : system().agents[agent].view) {
      for (const Bit bit : encoding_.bits(variable)) {
        if (const auto slot = slot_of(bit.gate())) {
          seen.push_back(*slot);
        }
      }
    }
  }
  sort_unique(seen);
  return seen;
}

void Machine::find_initial_values() {
  std::vector<Bit> demands{encoding_.condition(system().initial)};
  for (VariableId id = 0; id < system().variables.size(); ++id) {
    if (!system().variables[id].is_input) {
      demands.push_back(encoding_.in_domain(id));
    }
  }
  initial_ = circuit().all(demands);
  initial_values_.resize(slots_.size());
  for (const Bit conjunct : circuit().conjuncts(initial_)) {
    if (const auto slot = slot_of(conjunct.gate())) {
      initial_values_[*slot] = !conjunct.negated();
    }
  }
  find_frozen_slots();
}

void Machine::find_frozen_slots() {
  for (const std::optional<bool>& value : initial_values_) {
    frozen_.push_back(value.has_value());
  }
  const auto thaw = [&](const Assignment& assignment) {
    const Encoding::Bits& bits = encoding_.bits(assignment.variable);
    const Encoding::Bits stored = encoding_.stored(assignment).bits;
    for (std::size_t i = 0; i < bits.size(); ++i) {
      const Slot slot = *slot_of(bits[i].gate());
      frozen_[slot] = frozen_[slot] &&
                      (stored[i] == bits[i] || stored[i] == constant_bit(*initial_values_[slot]));
    }
  };
  for (const Transition& transition : system().transitions) {
    budget_.check();
    for (const Block& block : transition.blocks) {
      for (const Command& command : block.commands) {
        std::for_each(command.assignments.begin(), command.assignments.end(), thaw);
      }
    }
  }
}

Move Machine::encode_move(const Transition& transition) {
  Move move;
  std::vector<Bit> demands{inputs_in_range(encoding_, transition),
                           encoding_.condition(transition.guard)};
  for (const Block& block : transition.blocks) {
    demands.push_back(encode_block(block, move.writes));
  }
  move.enabled = circuit().all(demands);
  return move;
}

/// Returns where some command is usable. The first usable command fires if a choice says so, or if
/// no later one is usable. So exactly one fires whatever the choices, and none is needed where the
/// guards exclude each other.
Bit Machine::encode_block(const Block& block, std::vector<Move::Write>& writes) {
  Circuit& gates = circuit();
  const std::size_t count = block.commands.size();
  std::vector<Bit> usable(count);
  std::vector<Bit> usable_from(count + 1, Circuit::no);
  for (std::size_t i = count; i-- > 0;) {
    usable[i] = encoding_.condition(block.commands[i].guard);
    for (const Assignment& assignment : block.commands[i].assignments) {
      usable[i] = gates.both(usable[i], encoding_.stored(assignment).in_range);
    }
    usable_from[i] = gates.either(usable[i], usable_from[i + 1]);
  }

  std::map<Slot, Bit> next;
  Bit one_has_fired = Circuit::no;
  for (std::size_t i = 0; i < count; ++i) {
    Bit fires = !one_has_fired;
    if (usable_from[i + 1] != Circuit::no) {
      const Bit is_picked = gates.implies(usable_from[i + 1], gates.input());
      fires = gates.both(gates.both(usable[i], is_picked), fires);
    }
    one_has_fired = gates.either(one_has_fired, fires);
    for (const Assignment& assignment : block.commands[i].assignments) {
      const Encoding::Bits& bits = encoding_.bits(assignment.variable);
      const Encoding::Bits stored = encoding_.stored(assignment).bits;
      for (std::size_t bit = 0; bit < bits.size(); ++bit) {
        Bit& value = next.try_emplace(*slot_of(bits[bit].gate()), bits[bit]).first->second;
        value = gates.if_then_else(fires, stored[bit], value);
      }
    }
  }
  for (const auto& [slot, value] : next) {
    if (!frozen_[slot] && value != slots_[slot]) {
      writes.push_back({slot, value});
    }
  }
  return usable_from.front();
}

void Machine::split_moves() {
  std::vector<Move> split;
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    const std::vector<VariableId>& inputs = system().transitions[i].inputs;
    const auto widest = std::max_element(inputs.begin(), inputs.end(), [&](auto left, auto right) {
      return encoding_.bits(left).size() < encoding_.bits(right).size();
    });
    auto cases = inputs.empty() ? std::nullopt : cases_of(moves_[i], *widest);
    if (cases) {
      std::move(cases->begin(), cases->end(), std::back_inserter(split));
    } else {
      split.push_back(std::move(moves_[i]));
    }
  }
  moves_ = std::move(split);
}

/// Nothing unless each case writes, on average, a small part of what the move does, and the cases
/// together are not much larger than the move.
std::optional<std::vector<Move>> Machine::cases_of(const Move& move, VariableId input) {
  constexpr std::uint64_t most_work = 1'000'000'000;
  const Range& range = system().variables[input].range;
  const auto count = static_cast<std::uint64_t>(range.high - range.low) + 1;
  if (count < 4 || count > most_work / circuit().size()) {
    return std::nullopt;
  }
  std::vector<Bit> roots{move.enabled};
  for (const Move::Write& write : move.writes) {
    roots.push_back(write.value);
  }
  const std::size_t most_gates = circuit().size() + 4 * circuit().cone(roots).size();
  const std::size_t most_writes = count * move.writes.size() / 3;

  const Encoding::Bits& bits = encoding_.bits(input);
  std::vector<Move> cases;
  std::size_t writes = 0;
  for (std::uint64_t code = 0; code < count; ++code) {
    budget_.check();
    cofactor_.restart([&](std::uint32_t gate) {
      const auto found = std::find(bits.begin(), bits.end(), Bit{2 * gate});
      return found == bits.end() ? Bit{2 * gate}
                                 : constant_bit(((code >> (found - bits.begin())) & 1) != 0);
    });
    Move& part = cases.emplace_back(Move{cofactor_.copy(move.enabled)});
    for (const Move::Write& write : move.writes) {
      const Bit value = cofactor_.copy(write.value);
      if (value != slots_[write.slot]) {
        part.writes.push_back({write.slot, value});
      }
    }
    writes += part.writes.size();
    if (writes >= most_writes || circuit().size() > most_gates) {
      return std::nullopt;
    }
  }
  return cases;
}

/// Collects the condition under one valuation of the choices after another, until no state that
/// satisfies it is left out.
std::optional<Bit> Machine::for_some_choices(Bit condition) {
  constexpr int most_rounds = 500;
  constexpr int most_conflicts = 2000;
  const std::vector<std::uint32_t> cone = circuit().cone({&condition, 1});
  if (std::none_of(cone.begin(), cone.end(), [&](std::uint32_t gate) {
        return circuit()[gate].kind == Circuit::Kind::Input && !slot_of(gate);
      })) {
    return condition;
  }
  const std::size_t most_gates = circuit().size() + 100'000;
  SatSolver solver(circuit(), &budget_);
  solver.require(condition);
  Bit covered = Circuit::no;
  for (int round = 0; round < most_rounds && circuit().size() < most_gates; ++round) {
    const std::optional<bool> is_left_out = solver.solve_within(most_conflicts, {});
    if (is_left_out != true) {
      return is_left_out ? std::optional(covered) : std::nullopt;
    }
    cofactor_.restart([&](std::uint32_t gate) {
      const Bit input{2 * gate};
      return slot_of(gate) ? input : constant_bit(solver.value(input));
    });
    const Bit instance = cofactor_.copy(condition);
    solver.require(!instance);
    covered = circuit().either(covered, instance);
  }
  return std::nullopt;
}

std::optional<Bit> Machine::can_move() {
  if (!std::exchange(has_tried_can_move_, true)) {
    can_move_ = for_some_choices(circuit().any(transformed(moves_, &Move::enabled)));
  }
  return can_move_;
}

const Move* Machine::repeat_of_stop() {
  if (system().traits.stops_repeat && !std::exchange(has_tried_stop_, true) && can_move()) {
    if (const std::optional<Bit> may_hide_steps = for_some_choices(steps_in_doubt(encoding_))) {
      repeat_of_stop_ = Move{circuit().both(!*can_move(), !*may_hide_steps)};
    }
  }
  return repeat_of_stop_ ? &*repeat_of_stop_ : nullptr;
}

State Machine::pack(const Snapshot& snapshot) const {
  State state(layout_.width());
  for (Slot slot = 0; slot < snapshot.size(); ++slot) {
    store(slot, snapshot[slot], state);
  }
  return state;
}

void Machine::store(Slot slot, bool value, State& state) const {
  const StateLayout::Field& field = layout_.field(places_[slot].variable);
  const Word mask = Word{1} << (field.shift + places_[slot].bit);
  state[field.word] = value ? state[field.word] | mask : state[field.word] & ~mask;
}

}  // namespace doxa::sat_engine
