#include "doxa/engine/sat/bmc/goal.hpp"

#include <algorithm>
#include <unordered_map>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/sat/encoding/substitution.hpp"

namespace doxa::sat_engine {
namespace {

/// Drops the nodes that nothing uses.
Goal without_unused_nodes(Goal goal) {
  std::vector<bool> used(goal.nodes.size());
  used[goal.root] = true;
  used[goal.fairness.value_or(goal.root)] = true;
  for (std::size_t id = goal.nodes.size(); id-- > 0;) {
    for (const Goal::NodeId operand : goal.nodes[id].operands) {
      used[operand] = used[operand] || used[id];
    }
  }
  Goal kept;
  std::vector<Goal::NodeId> new_ids(goal.nodes.size());
  for (std::size_t id = 0; id < goal.nodes.size(); ++id) {
    if (used[id]) {
      new_ids[id] = static_cast<Goal::NodeId>(kept.nodes.size());
      for (Goal::NodeId& operand : kept.nodes.emplace_back(std::move(goal.nodes[id])).operands) {
        operand = new_ids[operand];
      }
    }
  }
  kept.root = new_ids[goal.root];
  if (goal.fairness) {
    kept.fairness = new_ids[*goal.fairness];
  }
  return kept;
}

class GoalBuilder {
 public:
  using Kind = Goal::Kind;
  using NodeId = Goal::NodeId;
  using Relation = Goal::Relation;

  explicit GoalBuilder(Encoding& encoding) : encoding_(encoding) {}

  Bit propositional(bool value, const Formula& formula) {
    return goal_.nodes[show(value, formula)].condition;
  }

  Goal build(bool value, const Formula& formula, const std::vector<Formula>& fairness) {
    // Under fairness every path is a lasso anyway. But a proof of `E p` could do with no path, and
    // would not notice an initial state that fairness drops.
    may_end_ = (fairness.empty() || value) && !encoding_.system().traits.stops_repeat;
    goal_.root = on_this_path(show(value, formula));
    std::vector<NodeId> recurring;
    for (const Formula& demand : fairness) {
      if (!demand.is_propositional()) {
        throw OutsideFragment("a fairness condition speaks of time or of knowledge");
      }
      recurring.push_back(always(eventually(show(true, demand))));
    }
    if (!recurring.empty()) {
      goal_.fairness = junction(Kind::And, recurring);
    }
    return without_unused_nodes(std::move(goal_));
  }

 private:
  NodeId add(Goal::Node node) {
    goal_.nodes.push_back(std::move(node));
    return static_cast<NodeId>(goal_.nodes.size() - 1);
  }

  NodeId condition(Bit bit) { return add({.condition = bit}); }
  NodeId eventually(NodeId operand) {
    return add({Kind::Until, {condition(Circuit::yes), operand}});
  }
  NodeId always(NodeId operand) { return add({Kind::Release, {condition(Circuit::no), operand}}); }

  /// And or Or, with all its conditions merged into one.
  NodeId junction(Kind kind, const std::vector<NodeId>& parts) {
    std::vector<Bit> conditions;
    std::vector<NodeId> operands;
    for (const NodeId part : parts) {
      if (goal_.nodes[part].kind == Kind::Condition) {
        conditions.push_back(goal_.nodes[part].condition);
      } else {
        operands.push_back(part);
      }
    }
    const bool is_and = kind == Kind::And;
    Circuit& circuit = encoding_.circuit();
    const Bit merged = is_and ? circuit.all(conditions) : circuit.any(conditions);
    if (operands.empty() || merged == constant_bit(!is_and)) {
      return condition(merged);
    }
    if (merged != constant_bit(is_and)) {
      operands.insert(operands.begin(), condition(merged));
    }
    return operands.size() == 1 ? operands.front() : add({kind, std::move(operands)});
  }

  NodeId link(Relation relation, NodeId operand, std::vector<AgentId> agents = {}) {
    const bool needs_an_agent = relation == Relation::Single || relation == Relation::Chain;
    if (needs_an_agent && agents.empty()) {
      return condition(Circuit::no);
    }
    return add({Kind::Link, {on_this_path(operand)}, Circuit::no, relation, std::move(agents)});
  }

  /// Where nothing else depends on how a path goes on, a branch may as well be the path itself.
  NodeId on_this_path(NodeId id) {
    if (const auto found = straightened_.find(id); found != straightened_.end()) {
      return found->second;
    }
    Goal::Node node = goal_.nodes[id];
    if (node.kind == Kind::Link && node.relation == Relation::SameState) {
      return node.operands.front();
    }
    const bool follows_a_condition = (node.kind == Kind::And || node.kind == Kind::Until) &&
                                     node.operands.size() == 2 &&
                                     goal_.nodes[node.operands.front()].kind == Kind::Condition;
    if (node.kind != Kind::Or && node.kind != Kind::Next && !follows_a_condition) {
      return id;
    }
    for (NodeId& operand : node.operands) {
      operand = on_this_path(operand);
    }
    const NodeId result = add(std::move(node));
    straightened_.emplace(id, result);
    straightened_.emplace(result, result);
    return result;
  }

  NodeId show(bool value, const Formula& formula) {
    auto& known = shown_[value ? 1 : 0];
    if (const auto found = known.find(formula); found != known.end()) {
      return found->second;
    }
    const NodeId id = show_anew(value, formula);
    known.emplace(formula, id);
    return id;
  }

  NodeId show_anew(bool value, const Formula& formula) {
    const auto operand = [&](std::size_t index) { return show(value, formula.operand(index)); };
    switch (formula.op()) {
      case Op::True:
      case Op::False:
        return condition(constant_bit(value == (formula.op() == Op::True)));
      case Op::Atom:
        return show_atom(value, encoding_.system().atoms[formula.atom_id()]);
      case Op::Not:
        return show(!value, formula.operand());
      case Op::And:
      case Op::Or: {
        std::vector<NodeId> parts =
            transformed(formula.operands(), [&](const Formula& part) { return show(value, part); });
        return junction(value == (formula.op() == Op::And) ? Kind::And : Kind::Or, parts);
      }
      case Op::Implies:
        return junction(value ? Kind::Or : Kind::And,
                        {show(!value, formula.operand()), operand(1)});
      case Op::Iff: {
        const NodeId if_true = junction(Kind::And, {show(true, formula.operand()), operand(1)});
        const NodeId if_false =
            junction(Kind::And, {show(false, formula.operand()), show(!value, formula.operand(1))});
        return junction(Kind::Or, {if_true, if_false});
      }
      case Op::Next:
        return add({Kind::Next, {operand(0)}});
      case Op::Finally:
      case Op::Globally:
        return value == (formula.op() == Op::Finally) ? eventually(operand(0)) : always(operand(0));
      case Op::Until:
      case Op::Release:
        return add({value == (formula.op() == Op::Until) ? Kind::Until : Kind::Release,
                    {operand(0), operand(1)}});
      default:
        return show_quantifier(value, formula);
    }
  }

  NodeId show_atom(bool value, const SystemAtom& atom) {
    const Bit has_value = encoding_.condition(atom.value).negated_if(!value);
    return condition(encoding_.circuit().both(has_value, !encoding_.condition(atom.fault)));
  }

  static void reject_unless_existential(bool value, Op op) {
    if (op == Op::CanForce) {
      throw OutsideFragment("it speaks of strategies");
    }
    if (op == Op::Measure) {
      throw OutsideFragment("it speaks of probabilities or costs");
    }
    if (is_quantifier(op)) {
      throw OutsideFragment("it has a first-order quantifier");
    }
    const bool is_existential = is_temporal(op) && !is_universal(op);
    if (value != is_existential) {
      throw OutsideFragment(
          "it mixes claims about all runs (A, knowing) with claims about some run (E, not "
          "knowing)");
    }
  }

  NodeId show_quantifier(bool value, const Formula& formula) {
    reject_unless_existential(value, formula.op());
    const auto operand = [&](std::size_t index) { return show(value, formula.operand(index)); };
    const auto branch = [&](NodeId path) { return link(Relation::SameState, path); };
    switch (formula.op()) {
      case Op::All:
      case Op::Exists:
        return branch(may_end_ && !counts_runs_that_stop(formula)
                          ? junction(Kind::And, {operand(0), add({Kind::Endless})})
                          : operand(0));
      case Op::EX:
      case Op::AX:
        return branch(add({Kind::Next, {operand(0)}}));
      case Op::EF:
      case Op::AG:
        return branch(eventually(operand(0)));
      case Op::EG:
      case Op::AF:
        return branch(always(operand(0)));
      case Op::EU:
      case Op::AU:
        return branch(add({value ? Kind::Until : Kind::Release, {operand(0), operand(1)}}));
      case Op::EveryoneKnows:
        return link(Relation::Single, operand(0), formula.agents());
      case Op::CommonKnows:
        return link(Relation::Chain, operand(0), formula.agents());
      case Op::Obliged:
        return link(Relation::Pooled,
                    junction(Kind::And, {show(true, formula.operand()), operand(1)}));
      default:
        return link(Relation::Pooled, operand(0), formula.agents());
    }
  }

  Encoding& encoding_;
  Goal goal_;
  bool may_end_ = true;
  std::unordered_map<Formula, NodeId, FormulaHash> shown_[2];
  std::unordered_map<NodeId, NodeId> straightened_;
};

}  // namespace

bool Goal::contains(Kind kind) const {
  return std::ranges::any_of(nodes, [&](const Node& node) { return node.kind == kind; });
}

std::size_t Goal::most_paths(std::size_t bound) const {
  constexpr std::size_t many = 1U << 20;
  const std::size_t positions = std::min(bound, many) + 1;
  std::vector<std::size_t> further;
  for (const Node& node : nodes) {
    const auto operand = [&](std::size_t index) { return further[node.operands[index]]; };
    std::size_t count = 0;
    if (node.kind == Kind::Until) {
      count = positions * operand(0) + operand(1);
    } else if (node.kind == Kind::Release) {
      count = operand(0) + positions * operand(1);
    } else if (node.kind == Kind::Link) {
      count = operand(0) + (node.relation == Relation::Chain ? positions : 1);
    } else {
      for (const NodeId id : node.operands) {
        count = node.kind == Kind::Or ? std::max(count, further[id]) : count + further[id];
      }
    }
    further.push_back(std::min(count, many));
  }
  return further[root] + 1;
}

Bit known_to_be(bool value, const Formula& propositional, Encoding& encoding) {
  return GoalBuilder(encoding).propositional(value, propositional);
}

Goal goal_of(bool value, const Formula& formula, const std::vector<Formula>& fairness,
             Encoding& encoding) {
  return GoalBuilder(encoding).build(value, formula, fairness);
}

Goal goal_of_reaching(const std::vector<Bit>& conditions) {
  const auto count = static_cast<Goal::NodeId>(conditions.size());
  Goal goal;
  Goal::Node any{Goal::Kind::Or};
  for (Goal::NodeId id = 0; id < count; ++id) {
    goal.nodes.push_back({.condition = conditions[id]});
    any.operands.push_back(id);
  }
  goal.nodes.push_back(std::move(any));
  goal.nodes.push_back({.condition = Circuit::yes});
  goal.nodes.push_back({Goal::Kind::Until, {count + 1, count}});
  goal.root = count + 2;
  return goal;
}

}  // namespace doxa::sat_engine
