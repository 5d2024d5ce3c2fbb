#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "doxa/base/random.hpp"
#include "doxa/model/model.hpp"
#include "doxa/model/system/system_space.hpp"

namespace doxa::testing {

struct RandomSystemOptions {
  enum class Shape { Any, Game, Interleaved };

  Shape shape = Shape::Any;
  std::size_t atoms = 3;
  std::size_t max_agents = 3;      ///< There are always at least two.
  std::uint64_t max_states = 200;  ///< Bounds the product of the state variables' ranges.
  bool faults = false;             ///< Some steps and atoms may be faults.
  bool warnings = false;
};

/// Draws small systems that use every part of the contract.
class RandomSystemBuilder {
 public:
  using Variables = std::vector<VariableId>;

  RandomSystemBuilder(Random& random, const RandomSystemOptions& options)
      : random_(random), options_(options) {}

  System build() && {
    using Shape = RandomSystemOptions::Shape;
    system_.traits.has_views = true;
    system_.traits.stops_repeat = random_.one_in(3);
    system_.traits.is_game =
        options_.shape == Shape::Any ? random_.one_in(2) : options_.shape == Shape::Game;
    add_agents();
    add_initial_condition();
    if (system_.traits.is_game) {
      add_joint_transition();
    } else {
      for (auto count = 3 + random_.below(4); count > 0; --count) {
        add_local_transition();
      }
    }
    for (std::size_t i = 0; i < options_.atoms; ++i) {
      const Expr value = condition(state_, static_cast<int>(random_.below(2)));
      const bool may_fail = options_.faults && random_.one_in(4);
      system_.atoms.push_back({value, may_fail ? rare_condition(state_) : Expressions::no});
    }
    return std::move(system_);
  }

 private:
  Expressions& graph() { return system_.expressions; }
  VariableId one_of(const Variables& variables) {
    return variables[random_.below(variables.size())];
  }
  Value value_in(Range range) {
    return range.low + static_cast<Value>(random_.below(range.high - range.low + 1));
  }
  Expr value_of(VariableId variable) {
    return graph().constant(value_in(system_.variables[variable].range));
  }
  Range range_of_size(Value size) {
    const Value low = random_.one_in(3) ? value_in({-3, 3}) : 0;
    return {low, low + size - 1};
  }

  void add_agents() {
    const std::size_t count = 2 + random_.below(std::max<std::size_t>(options_.max_agents, 2) - 1);
    owned_.resize(count);
    system_.agents.resize(count);
    std::uint64_t room = options_.max_states;
    for (std::size_t i = 0, variables = count + random_.below(3); i < variables; ++i) {
      const Value wanted = random_.one_in(16) ? 1 : value_in({2, random_.one_in(3) ? 6 : 3});
      const Value size = std::min(wanted, static_cast<Value>(room));
      room /= size;
      const auto owner = static_cast<AgentId>(i % count);
      state_.push_back(system_.add_variable({"v" + std::to_string(i), owner, range_of_size(size)}));
      owned_[owner].push_back(state_.back());
    }
    for (AgentId agent = 0; agent < count; ++agent) {
      system_.agents[agent].name = "a" + std::to_string(agent);
      for (const VariableId variable : state_) {
        if (system_.variables[variable].owner == agent ? !random_.one_in(8) : random_.one_in(4)) {
          system_.agents[agent].view.push_back(variable);
        }
      }
    }
  }

  VariableId add_input(std::optional<AgentId> owner) {
    const std::string name = "i" + std::to_string(system_.variables.size());
    return system_.add_variable({name, owner, range_of_size(value_in({2, 3})), {}, true});
  }

  Expr number(const Variables& readable, int depth) {
    if (depth == 0) {
      return random_.one_in(4) ? graph().constant(value_in({-2, 4}))
                               : system_.read(one_of(readable));
    }
    const Expr left = number(readable, depth - 1);
    const Expr right = number(readable, static_cast<int>(random_.below(depth)));
    switch (random_.below(10)) {
      case 0:
        return graph().multiply(left, right);
      case 1:
        return graph().divide(left, right);
      case 2:
        return graph().remainder(left, right);
      case 3:
        return graph().if_then_else(condition(readable, depth - 1), left, right);
      case 4:
        return graph().if_then_else(graph().less(left, right), right, left);
      case 5:
        return graph().select(left, {right, number(readable, 0), number(readable, 0)});
      case 6:
      case 7:
        return graph().subtract(left, right);
      default:
        return graph().add(left, right);
    }
  }

  Expr pin(VariableId variable) {
    const Expr value = value_of(variable);
    return graph().equal(system_.read(variable), value);
  }

  Expr condition(const Variables& readable, int depth) {
    if (depth == 0 && !random_.one_in(3)) {
      const Expr pinned = pin(one_of(readable));
      return random_.one_in(3) ? graph().negate(pinned) : pinned;
    }
    if (depth == 0) {
      const Expr left = number(readable, static_cast<int>(random_.below(3)));
      const Expr right = number(readable, 0);
      return random_.one_in(3) ? graph().equal(left, right) : graph().less(left, right);
    }
    const Expr left = condition(readable, depth - 1);
    const Expr right = condition(readable, static_cast<int>(random_.below(depth)));
    switch (random_.below(8)) {
      case 0:
        return graph().equal(left, right);
      case 1:
        return graph().select(number(readable, 0), {left, right, Expressions::yes});
      case 2:
        return graph().negate(graph().all({left, right}));
      case 3:
      case 4:
        return graph().all({left, right});
      default:
        return graph().any({left, right});
    }
  }

  Expr rare_condition(const Variables& readable) {
    return graph().all({pin(one_of(readable)), condition(readable, 0)});
  }
  Expr likely_condition(const Variables& readable) {
    return graph().any({condition(readable, 0), condition(readable, 1)});
  }

  void add_initial_condition() {
    std::vector<Expr> parts;
    for (const VariableId variable : state_) {
      if (!random_.one_in(4)) {
        parts.push_back(pin(variable));
      }
    }
    if (random_.one_in(6)) {
      parts.push_back(likely_condition(state_));
    }
    system_.initial = graph().all(parts);
    if (random_.one_in(6)) {
      system_.initial = graph().any({system_.initial, rare_condition(state_)});
    }
  }

  /// Mostly in range, so that runs are long, but now and then free to overflow.
  Expr new_value(VariableId variable, const Variables& readable) {
    const Range range = system_.variables[variable].range;
    const Expr low = graph().constant(range.low);
    const Expr size = graph().constant(range.high - range.low + 1);
    const auto kind = random_.below(8);
    if (kind < 2) {
      return value_of(variable);
    }
    const Expr raw = kind < 5 ? graph().add(system_.read(variable), Expressions::yes)
                              : number(readable, static_cast<int>(random_.below(3)));
    if (kind == 4 || kind == 5) {
      return raw;
    }
    const Expr rest = graph().remainder(graph().subtract(raw, low), size);
    const Expr is_negative = graph().less(rest, Expressions::no);
    return graph().add(graph().if_then_else(is_negative, graph().add(rest, size), rest), low);
  }

  Block block(const Variables& written, const Variables& readable, std::uint64_t commands) {
    Block result;
    std::vector<Expr> guards;
    for (; commands > 0; --commands) {
      Command& command = result.commands.emplace_back();
      if (!random_.one_in(4)) {
        command.guard = condition(readable, static_cast<int>(random_.below(2)));
      }
      guards.push_back(command.guard);
      for (const VariableId variable : written) {
        if (!random_.one_in(4)) {
          command.assignments.push_back({variable, new_value(variable, readable)});
        }
      }
    }
    if (!random_.one_in(6)) {
      result.commands.push_back({graph().negate(graph().any(guards))});
    }
    return result;
  }

  void add_hazards(Transition& transition, const Variables& readable) {
    const std::string number = std::to_string(system_.transitions.size());
    if (options_.faults && random_.one_in(system_.traits.is_game ? 2 : 4)) {
      const Expr fault = rare_condition(readable);
      transition.hazards.push_back({fault, {Hazard::Kind::Fault, "fault " + number}});
      transition.guard = graph().all({transition.guard, graph().negate(fault)});
    }
    if (options_.warnings && random_.one_in(2)) {
      transition.hazards.push_back(
          {rare_condition(readable), {Hazard::Kind::Warning, "warning " + number}});
    }
  }

  void add_joint_transition() {
    Transition transition{"moves"};
    std::vector<Expr> protocols;
    Variables local;
    for (AgentId agent = 0; agent < system_.agents.size(); ++agent) {
      transition.movers.push_back(agent);
      local = state_;
      if (!random_.one_in(6)) {
        transition.inputs.push_back(add_input(agent));
        local.insert(local.end(), 3, transition.inputs.back());
        const Expr fallback = random_.one_in(4) ? likely_condition(local) : pin(local.back());
        protocols.push_back(graph().any({fallback, likely_condition(local)}));
      }
    }
    transition.guard = graph().all(protocols);
    for (const Variables& written : owned_) {
      Variables readable = state_;
      for (const VariableId input : transition.inputs) {
        readable.insert(readable.end(), random_.below(4), input);
      }
      transition.blocks.push_back(block(written, readable, 1 + random_.below(3)));
    }
    add_hazards(transition, local);
    system_.transitions.push_back(std::move(transition));
  }

  void add_local_transition() {
    Transition transition{"takes step " + std::to_string(system_.transitions.size())};
    Variables readable = state_;
    while (transition.inputs.size() < 2 && random_.one_in(3)) {
      transition.inputs.push_back(add_input(std::nullopt));
      readable.insert(readable.end(), 2, transition.inputs.back());
    }
    transition.guard = condition(readable, static_cast<int>(random_.below(2)));
    const auto first = random_.below(owned_.size());
    for (std::size_t i = 0, movers = random_.one_in(3) ? 2 : 1; i < movers; ++i) {
      const auto agent = static_cast<AgentId>((first + i) % owned_.size());
      transition.movers.push_back(agent);
      transition.blocks.push_back(block(owned_[agent], readable, random_.one_in(4) ? 2 : 1));
    }
    add_hazards(transition, readable);
    system_.transitions.push_back(std::move(transition));
  }

  Random& random_;
  RandomSystemOptions options_;
  System system_;
  Variables state_;
  std::vector<Variables> owned_;  ///< By agent.
};

inline System random_system(Random& random, const RandomSystemOptions& options = {}) {
  return RandomSystemBuilder(random, options).build();
}

/// A System as a Model. In formulas its atoms are p0, p1…, and the group "all" has every agent.
class SystemModel : public Model, private Vocabulary {
 public:
  explicit SystemModel(System system) : system_(std::move(system)), space_(system_) {}

  const StateSpace& space() const override { return space_; }
  const System* system() const override { return &system_; }
  Vocabulary& vocabulary() override { return *this; }
  std::vector<Property> properties() override { return {}; }

 private:
  std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& /*diagnostics*/) override {
    for (AtomId atom = 0; atom < system_.atoms.size(); ++atom) {
      const std::string name = "p" + std::to_string(atom);
      if (cursor.accept(name)) {
        return Formula::atom(atom, name);
      }
    }
    return std::nullopt;
  }

  AgentId agent(const Token& name) override {
    const auto found = std::ranges::find(system_.agents, name.text, &SystemAgent::name);
    return found == system_.agents.end() ? Vocabulary::agent(name)
                                         : static_cast<AgentId>(found - system_.agents.begin());
  }

  std::vector<AgentId> group(const Token& name) override {
    if (!name.is("all")) {
      return {agent(name)};
    }
    std::vector<AgentId> members(system_.agents.size());
    for (AgentId member = 0; member < members.size(); ++member) {
      members[member] = member;
    }
    return members;
  }

  System system_;
  SystemSpace space_;
};

}  // namespace doxa::testing
