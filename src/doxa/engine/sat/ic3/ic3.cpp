#include "doxa/engine/sat/ic3/ic3.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

// Bradley's IC3, in the form of Eén, Mishchenko and Brayton. Frame i is a set of blocked cubes
// whose complement holds every state that is reachable in up to i steps, and each frame's
// successors lie in the next. A state of the last frame that meets the target is traced back until
// it reaches an initial state, or a cube that has no predecessor and can be blocked. When a frame
// has pushed all its cubes to the next, the two are equal, and so inductive.
//
// Obligations are not moved to later frames, which keeps counterexamples shortest.

namespace doxa::sat_engine {

Ic3::Ic3(Machine& machine, Bit target, bool reduce)
    : problem_(machine),
      plan_(plan_steps(machine, goal_of_reaching({target}), {.cone_of_influence = reduce}, false)),
      step_(problem_, plan_, problem_.any_state()),
      solver_(problem_.circuit, &machine.budget()),
      initial_solver_(problem_.circuit, &machine.budget()) {
  step_.extend();
  step_demands_ = problem_.demands;
  step_demands_.push_back(step_.goes_on(0));

  const std::vector<Bit>& present = step_.state(0);
  problem_.look_at(present);
  target_ = problem_.copier.copy(target);
  const Bit initial = problem_.copier.copy(machine.initial());
  for (Slot slot = 0; slot < present.size(); ++slot) {
    if (machine.place(slot).bit == 0) {
      const Bit in_domain = machine.encoding().in_domain(machine.place(slot).variable);
      problem_.demand(problem_.copier.copy(in_domain));
    }
  }
  slot_by_gate_.resize(problem_.circuit.size());
  activity_.resize(problem_.circuit.size());
  for (Slot slot = 0; slot < present.size(); ++slot) {
    slot_by_gate_[present[slot].gate()] = slot;
  }
  for (const Bit demand : problem_.demands) {
    solver_.require(demand);
  }
  initial_solver_.require(initial);
  add_frame();
  solver_.require(problem_.circuit.implies(frames_.front().is_active, initial));
}

Bit Ic3::next(Bit present) const {
  return step_.state(1)[slot_by_gate_[present.gate()]].negated_if(present.negated());
}

void Ic3::add_frame() {
  const Bit is_active = problem_.circuit.input();
  if (!frames_.empty()) {
    solver_.require_any(std::vector{!frames_.back().is_active, is_active});
  }
  frames_.push_back({is_active});
}

/// Each frame switches on the later ones. Switching off the earlier ones spares the solver work.
std::vector<Bit> Ic3::activate(std::size_t frame) const {
  std::vector<Bit> assumptions{frames_[frame].is_active};
  if (frame > 0) {
    assumptions.push_back(!frames_[frame - 1].is_active);
  }
  return assumptions;
}

/// Widens the solution's state to the cube of all that keep `roots` true with the same choices.
Ic3::Obligation Ic3::obligation_from_solution(std::vector<Bit> roots, std::size_t frame) {
  Obligation obligation{.frame = frame, .inputs = solver_.values()};
  const std::vector<Bit>& present = step_.state(0);
  const std::vector<bool> decisive =
      decisive_inputs(problem_.circuit, roots, present, obligation.inputs);
  for (Slot slot = 0; slot < present.size(); ++slot) {
    if (decisive[slot]) {
      const Bit bit = present[slot];
      obligation.cube.push_back(bit.negated_if(!bit.value_in(obligation.inputs)));
    }
  }
  return obligation;
}

bool Ic3::meets_initial(const Cube& cube) {
  const auto contradicts = [&](Bit bit) {
    return problem_.machine.initial_value(slot_by_gate_[bit.gate()]) == bit.negated();
  };
  return std::none_of(cube.begin(), cube.end(), contradicts) && initial_solver_.solve(cube);
}

/// Whether a state of the frame before `frame`, and outside the cube, has a step into it.
bool Ic3::has_predecessor(const Cube& cube, std::size_t frame) {
  std::vector<Bit> assumptions = activate(frame - 1);
  assumptions.push_back(step_.goes_on(0));
  std::vector<Bit> outside;
  for (const Bit bit : cube) {
    assumptions.push_back(next(bit));
    outside.push_back(!bit);
  }
  solver_.require_any_once(outside);
  return solver_.solve(assumptions);
}

/// After has_predecessor() said no: the part of the cube that its proof used, with enough of the
/// rest to keep out the initial states.
Ic3::Cube Ic3::needed_part(const Cube& cube) {
  Cube needed;
  Cube spare;
  for (const Bit bit : cube) {
    (solver_.needed(next(bit)) ? needed : spare).push_back(bit);
  }
  if (!meets_initial(needed)) {
    return needed;
  }
  Cube ordered = needed;
  append_all(ordered, spare);
  if (initial_solver_.solve(ordered)) {
    throw InternalError("IC3 tried to block an initial state");
  }
  std::copy_if(spare.begin(), spare.end(), std::back_inserter(needed),
               [&](Bit bit) { return initial_solver_.needed(bit); });
  std::sort(needed.begin(), needed.end());
  return needed;
}

Ic3::Cube Ic3::generalise(Cube cube, std::size_t frame) {
  Cube order = cube;
  std::stable_sort(order.begin(), order.end(), [&](Bit left, Bit right) {
    return activity_[left.gate()] < activity_[right.gate()];
  });
  for (const Bit dropped : order) {
    Cube smaller = cube;
    if (std::erase(smaller, dropped) > 0 && !meets_initial(smaller) &&
        !has_predecessor(smaller, frame)) {
      cube = needed_part(smaller);
    }
  }
  for (const Bit bit : cube) {
    activity_[bit.gate()] += 1;
  }
  return cube;
}

void Ic3::block(const Cube& cube, std::size_t frame) {
  for (std::size_t earlier = 1; earlier <= frame; ++earlier) {
    std::erase_if(frames_[earlier].blocked, [&](const Cube& other) {
      return std::includes(other.begin(), other.end(), cube.begin(), cube.end());
    });
  }
  frames_[frame].blocked.push_back(cube);
  std::vector<Bit> clause{!frames_[frame].is_active};
  for (const Bit bit : cube) {
    clause.push_back(!bit);
  }
  solver_.require_any(clause);
}

Status Ic3::advance() {
  if (!obligations_.empty()) {
    return discharge();
  }
  if (propagating_ > 0) {
    return propagate();
  }
  std::vector<Bit> assumptions = activate(depth());
  assumptions.push_back(target_);
  if (solver_.solve(assumptions)) {
    obligations_.push_back(obligation_from_solution({target_}, depth()));
  } else {
    add_frame();
    propagating_ = depth() > 1 ? 1 : 0;
  }
  return Status::Open;
}

Status Ic3::discharge() {
  const Cube cube = obligations_.back().cube;
  std::size_t frame = obligations_.back().frame;
  if (frame == 0) {
    return Status::Found;
  }
  if (has_predecessor(cube, frame)) {
    std::vector<Bit> roots = step_demands_;
    for (const Bit bit : cube) {
      roots.push_back(next(bit));
    }
    obligations_.push_back(obligation_from_solution(std::move(roots), frame - 1));
    return Status::Open;
  }
  const Cube lemma = generalise(needed_part(cube), frame);
  while (frame < depth() && !has_predecessor(lemma, frame + 1)) {
    ++frame;
  }
  block(lemma, frame);
  obligations_.pop_back();
  return Status::Open;
}

Status Ic3::propagate() {
  const std::size_t frame = propagating_;
  const std::vector<Cube> cubes = frames_[frame].blocked;
  for (const Cube& cube : cubes) {
    const std::vector<Cube>& left = frames_[frame].blocked;
    if (contains(left, cube) && !has_predecessor(cube, frame + 1)) {
      block(cube, frame + 1);
    }
  }
  if (frames_[frame].blocked.empty()) {
    closed_frame_ = frame;
    return Status::Exhausted;
  }
  propagating_ = frame + 1 < depth() ? frame + 1 : 0;
  return Status::Open;
}

std::vector<Snapshot> Ic3::path() const {
  const Circuit& circuit = problem_.circuit;
  const std::vector<Bit>& present = step_.state(0);
  std::vector<Snapshot> states{step_.snapshot_in(obligations_.back().inputs, 0)};
  for (std::size_t i = obligations_.size(); i-- > 1;) {
    std::vector<bool> values = obligations_[i].inputs;
    for (Slot slot = 0; slot < present.size(); ++slot) {
      if (!is_constant(present[slot])) {
        values[present[slot].gate()] = states.back()[slot];
      }
    }
    for (std::uint32_t gate = 1; gate < values.size(); ++gate) {
      if (circuit[gate].kind != Circuit::Kind::Input) {
        values[gate] = circuit.evaluate(gate, values);
      }
    }
    states.push_back(step_.snapshot_in(values, 1));
  }
  return states;
}

InductiveInvariant Ic3::invariant() const {
  const Machine& machine = problem_.machine;
  const auto literal = [&](Slot slot, bool value) {
    return InductiveInvariant::Literal{machine.place(slot).variable, machine.place(slot).bit,
                                       value};
  };
  InductiveInvariant invariant;
  for (Slot slot = 0; slot < machine.slots().size(); ++slot) {
    if (machine.is_frozen(slot)) {
      invariant.clauses.push_back({literal(slot, *machine.initial_value(slot))});
    }
  }
  for (std::size_t frame = closed_frame_; frame < frames_.size(); ++frame) {
    for (const Cube& cube : frames_[frame].blocked) {
      std::vector<InductiveInvariant::Literal>& clause = invariant.clauses.emplace_back();
      for (const Bit bit : cube) {
        clause.push_back(literal(slot_by_gate_[bit.gate()], bit.negated()));
      }
    }
  }
  return invariant;
}

}  // namespace doxa::sat_engine
