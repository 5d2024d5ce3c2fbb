#include "doxa/engine/bdd/machine/machine.hpp"

#include "doxa/base/vectors.hpp"
#include "doxa/engine/bdd/diagram/manager.hpp"
#include "doxa/engine/bdd/machine/recurrence.hpp"

namespace doxa::bdd_engine {
namespace {

Bdd initial_states(Symbols& symbols) {
  const System& system = symbols.system();
  std::vector<Bdd> parts = transformed(system.expressions.conjuncts(system.initial),
                                       [&](Expr conjunct) { return symbols.condition(conjunct); });
  for (VariableId variable = 0; variable < system.variables.size(); ++variable) {
    if (!system.variables[variable].is_input) {
      parts.push_back(symbols.in_domain(variable));
    }
  }
  return intersection_of(std::move(parts));
}

}  // namespace

Machine::Machine(const Structure& structure, const Order& order, const Tuning& tuning)
    : symbols_(structure, order, tuning),
      layout_(structure.system()),
      state_cube_(cube_of(symbols_.state_bits())),
      initial_(initial_states(symbols_)),
      steps_(symbols_),
      steps_are_costly_(!steps_.is_joined()),
      layers_{initial_},
      layered_(initial_) {}

const Relation& Machine::recurrent_steps() {
  if (!may_recur_) {
    may_recur_ = may_recur(system());
  }
  if (!recurrent_steps_ && contains(*may_recur_, false)) {
    recurrent_steps_ = Relation(symbols_, {}, *may_recur_);
  }
  return recurrent_steps_ ? *recurrent_steps_ : steps_;
}

const Bdd& Machine::next_layer() {
  if (!next_layer_) {
    next_layer_ = steps_.step(layers_.back(), Direction::Forward) - layered_;
  }
  return *next_layer_;
}

bool Machine::add_layer() {
  if (next_layer().empty()) {
    return false;
  }
  layered_ |= *next_layer_;
  layers_.push_back(*next_layer_);
  if (reachable_.is_all()) {
    focus_on(layered_);
  }
  next_layer_.reset();
  return true;
}

void Machine::set_reachable(const Bdd& states) {
  reachable_ = states;
  focus_on(states);
  steps_.narrow_to(states);
}

Walk Machine::walk_to(const Bdd& targets) {
  std::size_t depth = 0;
  while (!layers_[depth].meets(targets)) {
    if (++depth == layers_.size() && !add_layer()) {
      throw InternalError("asked for a path to states that are not reachable");
    }
  }
  Walk walk(depth + 1);
  walk[depth] = symbols_.pick(layers_[depth] & targets);
  while (depth-- > 0) {
    walk[depth] = symbols_.pick(steps_.step(walk[depth + 1], Direction::Backward) & layers_[depth]);
  }
  return walk;
}

Path Machine::path_of(const Walk& walk) const {
  Path path;
  for (const Bdd& state : walk) {
    path.states.push_back(layout_.pack(symbols_.values(state)));
  }
  return path;
}

const Machine::Moves& Machine::moves_of(const std::vector<AgentId>& coalition) {
  if (const auto known = moves_.find(coalition); known != moves_.end()) {
    return known->second;
  }
  const auto is_own = [&](VariableId input) {
    return contains(coalition, system().variables[input].owner);
  };
  std::vector<VariableId> own;
  Bdd allowed;
  for (const Transition& transition : system().transitions) {
    std::vector<VariableId> others;
    for (const VariableId input : transition.inputs) {
      (is_own(input) ? own : others).push_back(input);
    }
    allowed |= where_possible(symbols_, transition.guard, transition.inputs, others, reachable_);
  }
  return moves_.emplace(coalition, Moves{own, symbols_.cube(own), allowed, outcomes_of(own)})
      .first->second;
}

Relation Machine::outcomes_of(const std::vector<VariableId>& own) {
  const auto build = [&](const std::vector<VariableId>& kept) {
    Relation outcomes(symbols_, kept);
    if (!reachable_.is_all()) {
      outcomes.narrow_to(reachable_);
    }
    return outcomes;
  };
  if (!steps_are_costly_ || reachable_.is_all()) {
    return build(own);
  }
  // The costly work is done once, for all coalitions.
  const std::vector<VariableId>& inputs = system().transitions.front().inputs;
  if (!joint_moves_) {
    joint_moves_ = build(inputs);
  }
  return joint_moves_->is_joined()
             ? joint_moves_->hiding(exists(symbols_.cube(inputs), symbols_.cube(own)))
             : build(own);
}

const Bdd& Machine::hidden_from_all(const std::vector<AgentId>& agents) {
  if (const auto known = hidden_.find(agents); known != hidden_.end()) {
    return known->second;
  }
  Bdd hidden = state_cube_;
  for (const AgentId agent : agents) {
    hidden = exists(hidden, symbols_.cube(system().agents[agent].view));
  }
  return hidden_.emplace(agents, hidden).first->second;
}

Bdd Machine::hidden_from_some(const std::vector<AgentId>& agents) {
  Bdd hidden = Bdd::all();
  for (const AgentId agent : agents) {
    hidden &= hidden_from_all({agent});
  }
  return hidden;
}

}  // namespace doxa::bdd_engine
