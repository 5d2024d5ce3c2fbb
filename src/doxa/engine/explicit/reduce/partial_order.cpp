// Static partial-order reduction with ample sets (Peled, CAV 1993; Kurshan, Levin, Minea, Peled and
// Yenigün, TACAS 1998). A *point* is a value of a variable, with the transitions whose guard
// demands it. A point is *private* if
//   1. its transitions surely move that variable to another constant, and have no hazard;
//   2. whatever else writes what they touch, or reads what they write, demands another value of the
//      variable, so that it cannot fire before one of them has;
//   3. they write nothing that the formulas see;
//   4. no cycle of private points can be reached from it, so that nothing is put off for ever;
//   5. for branching time and knowledge, it has one deterministic transition (Gerth, Kuiper, Peled
//      and Penczek, 1999; Lomuscio, Penczek and Qu, 2010).
// Where some private point has an enabled transition, only the first such point moves. The choice
// depends on the state alone, so the reduced space is the same on any number of threads.

#include "doxa/engine/explicit/reduce/reductions.hpp"

#include <algorithm>
#include <map>

namespace doxa::explicit_engine {
namespace {

using Point = std::pair<VariableId, Value>;
using Points = std::map<Point, std::vector<std::size_t>>;

/// A transition, or one of its hazards, as far as dependence goes.
struct Access {
  std::map<VariableId, Value> demands;
  std::vector<VariableId> reads;
  std::vector<VariableId> writes;
};

std::optional<Point> demanded_by(const Expressions& expressions, Expr condition) {
  const ExprNode& node = expressions[condition];
  if (node.op == ExprOp::Variable) {
    return Point(node.value, 1);
  }
  if (node.op == ExprOp::Not && expressions[node.operands[0]].op == ExprOp::Variable) {
    return Point(expressions[node.operands[0]].value, 0);
  }
  for (std::size_t side = 0; node.op == ExprOp::Equal && side < 2; ++side) {
    const ExprNode& variable = expressions[node.operands[side]];
    const ExprNode& constant = expressions[node.operands[1 - side]];
    if (variable.op == ExprOp::Variable && constant.op == ExprOp::Constant) {
      return Point(variable.value, constant.value);
    }
  }
  return std::nullopt;
}

Access access_of(const System& system, Expr guard, std::span<const Block> blocks) {
  Access access;
  for (const Expr conjunct : system.expressions.conjuncts(guard)) {
    const std::optional<Point> point = demanded_by(system.expressions, conjunct);
    if (point && !system.variables[point->first].is_input) {
      access.demands.insert(*point);
    }
  }
  std::vector<Expr> read = {guard};
  for (const Block& block : blocks) {
    for (const Command& command : block.commands) {
      read.push_back(command.guard);
      for (const Assignment& assignment : command.assignments) {
        read.push_back(assignment.value);
        access.writes.push_back(assignment.variable);
      }
    }
  }
  access.reads = system.expressions.support(read);
  return access;
}

class PrivatePoints {
 public:
  PrivatePoints(const System& system, const Observed& observed)
      : system_(system),
        observed_(observed),
        values_(system.variables.size()),
        visible_(system.variables.size()),
        readers_(system.variables.size()),
        writers_(system.variables.size()) {
    for (const Transition& transition : system.transitions) {
      accesses_.push_back(access_of(system, transition.guard, transition.blocks));
    }
    for (const Transition& transition : system.transitions) {
      for (const GuardedHazard& hazard : transition.hazards) {
        accesses_.push_back(access_of(system, hazard.condition, {}));
      }
    }
    for (std::size_t index = 0; index < accesses_.size(); ++index) {
      for (const VariableId variable : accesses_[index].reads) {
        readers_[variable].push_back(index);
      }
      for (const VariableId variable : accesses_[index].writes) {
        writers_[variable].push_back(index);
      }
    }
    mark_visible();
  }

  Points find() const {
    Points points;
    for (std::size_t index = 0; index < system_.transitions.size(); ++index) {
      for (const auto& demand : accesses_[index].demands) {
        points[demand].push_back(index);
      }
    }
    std::erase_if(points,
                  [&](const auto& entry) { return !is_private(entry.first, entry.second); });
    drop_entangled(points);
    return without_cycles(std::move(points));
  }

 private:
  void mark_visible() {
    std::vector<Expr> seen;
    for (const AtomId atom : observed_.atoms) {
      seen.push_back(system_.atoms[atom].value);
      seen.push_back(system_.atoms[atom].fault);
    }
    for (const VariableId variable : system_.expressions.support(seen)) {
      visible_[variable] = true;
    }
    for (const AgentId agent : observed_.knowers) {
      for (const VariableId variable : system_.agents[agent].view) {
        visible_[variable] = true;
      }
    }
  }

  /// The commands of the block, less those that the point's value rules out.
  std::vector<const Command*> live_commands(const Point& point, const Block& block) const {
    const Expressions& expressions = system_.expressions;
    values_[point.first] = point.second;
    const auto is_false = [&](Expr conjunct) {
      return expressions.support({&conjunct, 1}) == std::vector{point.first} &&
             expressions.evaluate(conjunct, values_) == 0;
    };
    std::vector<const Command*> live;
    for (const Command& command : block.commands) {
      if (std::ranges::none_of(expressions.conjuncts(command.guard), is_false)) {
        live.push_back(&command);
      }
    }
    return live;
  }

  /// The values that the transition may give to the point's variable; none unless it surely gives
  /// it some other constant.
  std::vector<Value> exits(const Point& point, const Transition& transition) const {
    for (const Block& block : transition.blocks) {
      std::vector<Value> values;
      const std::vector<const Command*> commands = live_commands(point, block);
      for (const Command* command : commands) {
        for (const Assignment& assignment : command->assignments) {
          const ExprNode& value = system_.expressions[assignment.value];
          if (assignment.variable == point.first && value.op == ExprOp::Constant &&
              value.value != point.second) {
            values.push_back(value.value);
          }
        }
      }
      if (!values.empty() && values.size() == commands.size()) {
        return values;
      }
    }
    return {};
  }

  bool is_private(const Point& point, const std::vector<std::size_t>& members) const {
    const auto cannot_interfere = [&](std::size_t index) {
      const auto demand = accesses_[index].demands.find(point.first);
      return demand != accesses_[index].demands.end() &&
             (demand->second != point.second || index < system_.transitions.size());
    };
    const auto unshared = [&](const std::vector<VariableId>& variables, const auto& users) {
      return std::ranges::all_of(variables, [&](VariableId variable) {
        return std::ranges::all_of(users[variable], cannot_interfere);
      });
    };
    const auto is_visible = [&](VariableId variable) { return visible_[variable]; };
    const auto is_deterministic = [&](const Block& block) {
      return live_commands(point, block).size() == 1;
    };
    return std::ranges::all_of(members, [&](std::size_t index) {
      const Transition& transition = system_.transitions[index];
      const Access& access = accesses_[index];
      if (observed_.sees_branching &&
          (members.size() > 1 || !std::ranges::all_of(transition.blocks, is_deterministic))) {
        return false;
      }
      return transition.inputs.empty() && transition.hazards.empty() &&
             !exits(point, transition).empty() && std::ranges::none_of(access.writes, is_visible) &&
             unshared(access.reads, writers_) && unshared(access.writes, writers_) &&
             unshared(access.writes, readers_);
    });
  }

  /// The argument against cycles needs each point's variable to be moved by its own points alone.
  void drop_entangled(Points& points) const {
    std::vector<bool> controls(system_.variables.size());
    for (const auto& [point, members] : points) {
      controls[point.first] = true;
    }
    std::erase_if(points, [&](const auto& entry) {
      return std::ranges::any_of(entry.second, [&](std::size_t index) {
        return std::ranges::any_of(accesses_[index].writes, [&](VariableId variable) {
          return controls[variable] && variable != entry.first.first;
        });
      });
    });
  }

  /// Dropping every point that leads to a cycle, not just one on each, treats alike agents alike,
  /// which keeps the reduction sound together with symmetry.
  Points without_cycles(Points points) const {
    std::map<Point, std::size_t> exits_left;
    std::multimap<Point, Point> entries;
    std::vector<Point> ready;
    for (const auto& [point, members] : points) {
      for (const std::size_t index : members) {
        for (const Value value : exits(point, system_.transitions[index])) {
          if (points.contains({point.first, value})) {
            entries.emplace(Point(point.first, value), point);
            ++exits_left[point];
          }
        }
      }
      if (exits_left[point] == 0) {
        ready.push_back(point);
      }
    }
    while (!ready.empty()) {
      const auto [begin, end] = entries.equal_range(ready.back());
      ready.pop_back();
      for (auto entry = begin; entry != end; ++entry) {
        if (--exits_left[entry->second] == 0) {
          ready.push_back(entry->second);
        }
      }
    }
    std::erase_if(points, [&](const auto& entry) { return exits_left[entry.first] > 0; });
    return points;
  }

  const System& system_;
  const Observed& observed_;
  std::vector<Access> accesses_;       ///< The transitions by index, then their hazards.
  mutable std::vector<Value> values_;  ///< Scratch for evaluating conditions on one variable.
  std::vector<bool> visible_;
  std::vector<std::vector<std::size_t>> readers_;
  std::vector<std::vector<std::size_t>> writers_;
};

/// The condition under which a transition without inputs has an outcome.
Expr can_fire(System& system, const Transition& transition) {
  Expressions& expressions = system.expressions;
  std::vector<Expr> needs = {transition.guard};
  for (const Block& block : transition.blocks) {
    std::vector<Expr> commands;
    for (const Command& command : block.commands) {
      std::vector<Expr> fits = {command.guard};
      for (const auto& [variable, value] : command.assignments) {
        const Range range = system.variables[variable].range;
        fits.push_back(expressions.at_most(expressions.constant(range.low), value));
        fits.push_back(expressions.at_most(value, expressions.constant(range.high)));
      }
      commands.push_back(expressions.all(std::move(fits)));
    }
    needs.push_back(expressions.any(std::move(commands)));
  }
  return expressions.all(std::move(needs));
}

}  // namespace

std::optional<System> reduce_partial_order(const System& system, const Observed& observed) {
  if (observed.counts_steps || observed.sees_choices || system.transitions.size() < 2) {
    return std::nullopt;
  }
  const Points points = PrivatePoints(system, observed).find();
  if (points.empty()) {
    return std::nullopt;
  }

  System reduced = system;
  Expressions& expressions = reduced.expressions;
  std::vector<std::optional<Expr>> turn(system.transitions.size());
  Expr none_so_far = Expressions::yes;
  for (const auto& [point, members] : points) {
    std::vector<Expr> enabled;
    for (const std::size_t index : members) {
      turn[index] = none_so_far;
      enabled.push_back(can_fire(reduced, system.transitions[index]));
    }
    // As a disjunction it stays one shared conjunct of each guard, and is computed once.
    enabled.push_back(expressions.negate(none_so_far));
    none_so_far = expressions.negate(expressions.any(std::move(enabled)));
  }
  for (std::size_t index = 0; index < turn.size(); ++index) {
    Expr& guard = reduced.transitions[index].guard;
    guard = expressions.all({guard, turn[index].value_or(none_so_far)});
  }
  return reduced;
}

}  // namespace doxa::explicit_engine
