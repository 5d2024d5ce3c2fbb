#include "doxa/model/system/interpreter/plan.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "doxa/model/system/ranges.hpp"

namespace doxa::interpreter {
namespace {

constexpr double bits_worth_a_look_ahead = 4;
constexpr std::uint64_t values_worth_skipping = 256;

class Planner {
 public:
  Planner(Compiler& compiler, const std::vector<Expr>& conjuncts,
          const std::vector<VariableId>& variables)
      : compiler_(compiler), system_(compiler.system()), variables_(variables) {
    for (const VariableId id : variables) {
      unknowns_[id].range = system_.variables[id].range;
    }
    std::vector<Expr> rest;
    for (const Expr conjunct : conjuncts) {
      if (!narrow(conjunct)) {
        rest.push_back(conjunct);
      }
    }
    for (const Expr conjunct : rest) {
      add_constraint(conjunct);
    }
  }

  Plan build(bool with_unread) && {
    Plan plan{compiler_.test(precondition_), {}};
    for (const VariableId id : variables_) {
      Unknown& unknown = unknowns_[id];
      if (is_pinned(unknown) && (with_unread || unknown.is_read)) {
        pinned_.levels.push_back({id, compiler_.layout()[id], unknown.range});
        unknown.is_placed = true;
      }
    }
    if (!pinned_.levels.empty()) {
      pinned_.levels.back().joint = compiler_.test(pinned_.conjuncts);
      plan.groups.push_back(std::move(pinned_));
    }
    // The last groups are restarted most often, so the unconstrained ones go there.
    for (const bool constrained : {true, false}) {
      for (const VariableId id : variables_) {
        const Unknown& unknown = unknowns_[id];
        if (!unknown.is_placed && unknown.constraints.empty() != constrained &&
            (with_unread || unknown.is_read)) {
          plan.groups.push_back(grow_group(id));
        }
      }
    }
    return plan;
  }

 private:
  struct Unknown {
    Range range;
    std::vector<std::size_t> constraints;
    bool is_read = false;
    bool is_placed = false;
  };
  struct Constraint {
    Expr conjunct;
    std::vector<VariableId> variables;  ///< Those that are not pinned.
    std::size_t unplaced = 0;
  };

  static bool is_pinned(const Unknown& unknown) { return unknown.range.low == unknown.range.high; }

  /// True if the conjunct is now part of a variable's range.
  bool narrow(Expr conjunct) {
    const std::optional<Comparison> bound = as_comparison(system_, conjunct);
    if (!bound || !unknowns_.contains(bound->variable) ||
        (bound->kind == Comparison::Kind::Equal && bound->negated)) {
      return false;
    }
    Unknown& unknown = unknowns_[bound->variable];
    Range range = unknown.range;
    if (bound->kind == Comparison::Kind::Equal || bound->negated) {
      range.low = std::max(range.low, bound->constant);
    }
    if (!bound->negated) {
      const Value last = bound->constant - (bound->kind == Comparison::Kind::Below ? 1 : 0);
      range.high = std::min(range.high, last);
    }
    if (range.low > range.high) {
      precondition_.push_back(Expressions::no);
    } else {
      unknown.range = range;
    }
    unknown.is_read = true;
    return true;
  }

  std::vector<VariableId> unknowns_read(Expr conjunct) const {
    const bool seeks_state = !variables_.empty() && !system_.variables[variables_[0]].is_input;
    return seeks_state ? system_.expressions.support({&conjunct, 1})
                       : compiler_.inputs_read(conjunct);
  }

  void add_constraint(Expr conjunct) {
    Constraint constraint{conjunct, {}};
    bool reads_unknowns = false;
    for (const VariableId id : unknowns_read(conjunct)) {
      const auto found = unknowns_.find(id);
      if (found == unknowns_.end()) {
        continue;
      }
      reads_unknowns = found->second.is_read = true;
      if (!is_pinned(found->second)) {
        constraint.variables.push_back(id);
        found->second.constraints.push_back(constraints_.size());
      }
    }
    constraint.unplaced = constraint.variables.size();
    if (constraint.unplaced > 0) {
      constraints_.push_back(std::move(constraint));
    } else {
      (reads_unknowns ? pinned_.conjuncts : precondition_).push_back(conjunct);
    }
  }

  /// Takes next a variable of the conjunct that is nearest to being complete.
  Group grow_group(VariableId seed) {
    Group group;
    std::vector<std::size_t> members;
    std::set<std::pair<std::size_t, std::size_t>> open;
    for (VariableId id = seed;;) {
      Unknown& unknown = unknowns_[id];
      unknown.is_placed = true;
      group.depths[id] = group.levels.size();
      group.levels.push_back({id, compiler_.layout()[id], unknown.range});
      group.size *= static_cast<double>(value_count(unknown.range));
      for (const std::size_t index : unknown.constraints) {
        std::size_t& unplaced = constraints_[index].unplaced;
        open.erase({unplaced, index});
        if (--unplaced == 0) {
          members.push_back(index);
        } else {
          open.emplace(unplaced, index);
        }
      }
      if (open.empty()) {
        break;
      }
      id = *std::ranges::find_if(constraints_[open.begin()->second].variables,
                                 [&](VariableId other) { return !unknowns_[other].is_placed; });
    }
    attach(members, group);
    return group;
  }

  void attach(const std::vector<std::size_t>& members, Group& group) {
    const std::size_t depth = group.levels.size();
    std::vector<double> bits_through(depth);
    for (std::size_t i = 0; i < depth; ++i) {
      bits_through[i] = (i == 0 ? 0 : bits_through[i - 1]) +
                        std::log2(static_cast<double>(value_count(group.levels[i].range)));
    }
    std::vector<std::vector<Expr>> own(depth);
    std::vector<std::vector<Expr>> joint(depth);
    for (const std::size_t index : members) {
      const Constraint& constraint = constraints_[index];
      std::size_t last = 0;
      for (const VariableId id : constraint.variables) {
        last = std::max(last, group.depths[id]);
      }
      (constraint.variables.size() == 1 ? own : joint)[last].push_back(constraint.conjunct);
      group.conjuncts.push_back(constraint.conjunct);
      for (const VariableId id : constraint.variables) {
        const std::size_t at = group.depths[id];
        if (bits_through[last] - bits_through[at] > bits_worth_a_look_ahead) {
          group.levels[at].look_ahead.push_back(constraint.conjunct);
        }
        if (value_count(group.levels[at].range) > values_worth_skipping) {
          group.levels[at].skip.push_back(constraint.conjunct);
        }
      }
    }
    for (std::size_t i = 0; i < depth; ++i) {
      group.levels[i].own = compiler_.test(std::move(own[i]));
      group.levels[i].joint = compiler_.test(std::move(joint[i]));
    }
  }

  Compiler& compiler_;
  const System& system_;
  const std::vector<VariableId>& variables_;
  std::unordered_map<VariableId, Unknown> unknowns_;
  std::vector<Constraint> constraints_;
  std::vector<Expr> precondition_;
  Group pinned_;  ///< The variables with one value left. They are set first, and tie nothing.
};

}  // namespace

Plan make_plan(Compiler& compiler, const std::vector<Expr>& conjuncts,
               const std::vector<VariableId>& variables, bool with_unread) {
  return Planner(compiler, conjuncts, variables).build(with_unread);
}

}  // namespace doxa::interpreter
