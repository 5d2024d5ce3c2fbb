#include "doxa/engine/bdd/machine/interactions.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "doxa/base/disjoint_sets.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa::bdd_engine {
namespace {

using Members = Interactions::Members;

constexpr std::uint32_t nothing = std::numeric_limits<std::uint32_t>::max();

Members joined(const Members& left, const Members& right) {
  Members both;
  std::ranges::set_union(left, right, std::back_inserter(both));
  return both;
}

/// Classes of wide variables that are added, compared or copied to each other.
class ArithmeticClasses {
 public:
  explicit ArithmeticClasses(const Structure& structure)
      : structure_(structure),
        classes_(structure.system().variables.size()),
        sources_(structure.system().expressions.size(), nothing) {
    for (std::uint32_t index = 0; index < sources_.size(); ++index) {
      sources_[index] = source_of(structure.system().expressions[Expr{index}]);
    }
    for (const Transition& transition : structure.system().transitions) {
      for (const Block& block : transition.blocks) {
        for (const Command& command : block.commands) {
          for (const Assignment& assignment : command.assignments) {
            unite(if_wide(assignment.variable), sources_[assignment.value.index]);
          }
        }
      }
    }
  }

  /// Side by side, two numbers cost a factor that is exponential in their bits. Interleaved, a
  /// class costs one that is exponential in its members. The smaller exponent decides.
  std::vector<Members> units() {
    std::vector<Members> classes(structure_.system().variables.size());
    for (VariableId variable = 0; variable < classes.size(); ++variable) {
      if (structure_.bits(variable) > 0) {
        classes[classes_.find(variable)].push_back(variable);
      }
    }
    std::vector<Members> units;
    for (const Members& members : classes) {
      int widest = 0;
      for (const VariableId variable : members) {
        widest = std::max(widest, structure_.bits(variable));
      }
      if (widest >= hopeless_bits || (widest > 0 && std::cmp_less_equal(members.size(), widest))) {
        units.push_back(members);
        continue;
      }
      for (const VariableId variable : members) {
        units.push_back({variable});
      }
    }
    std::ranges::sort(units);
    return units;
  }

 private:
  static constexpr int wide_bits = 4;
  static constexpr int hopeless_bits = 10;

  std::uint32_t if_wide(VariableId variable) const {
    return structure_.bits(variable) >= wide_bits ? variable : nothing;
  }

  std::uint32_t unite(std::uint32_t left, std::uint32_t right) {
    if (left != nothing && right != nothing) {
      classes_.join(left, right);
    }
    return std::min(left, right);
  }

  /// A wide variable whose bits flow into the node's value.
  std::uint32_t source_of(const ExprNode& node) {
    if (node.op == ExprOp::Variable) {
      return if_wide(static_cast<VariableId>(node.value));
    }
    const bool picks = node.op == ExprOp::IfThenElse || node.op == ExprOp::Select;
    std::uint32_t source = nothing;
    for (std::size_t i = picks ? 1 : 0; i < node.operands.size(); ++i) {
      source = unite(source, sources_[node.operands[i].index]);
    }
    return node.range == Range{0, 1} ? nothing : source;
  }

  const Structure& structure_;
  DisjointSets classes_;
  std::vector<std::uint32_t> sources_;
};

class TieCollector {
 public:
  explicit TieCollector(const Structure& structure)
      : structure_(structure),
        system_(structure.system()),
        unit_of_(system_.variables.size(), nothing),
        visited_in_(system_.expressions.size()) {
    result_.units = ArithmeticClasses(structure).units();
    for (std::uint32_t unit = 0; unit < result_.units.size(); ++unit) {
      for (const VariableId variable : result_.units[unit]) {
        unit_of_[variable] = unit;
      }
    }
  }

  Interactions collect() && {
    for (std::size_t i = 0; i < system_.transitions.size(); ++i) {
      add_transition(system_.transitions[i]);
      if (const auto& scheduler = structure_.scheduler(i)) {
        result_.schedulers.push_back(unit_of_[*scheduler]);
      }
    }
    sort_unique(result_.schedulers);
    for (const Expr conjunct : system_.expressions.conjuncts(system_.initial)) {
      if (const Members read = read_by(conjunct); read.size() <= Interactions::narrow) {
        tie(read);
      }
    }
    factor_out_common_part();
    add_owners();
    add_selections();
    for (const auto& [members, count] : counts_) {
      const double strength = std::min(count, most_repeats);
      result_.ties.push_back({members, strength / static_cast<double>(members.size() - 1)});
    }
    return std::move(result_);
  }

 private:
  static constexpr int most_repeats = 3;
  static constexpr std::size_t fewest_options = 4;

  Members read_by(std::span<const Expr> roots) {
    ++visit_;
    Members units;
    std::vector<Expr> pending(roots.begin(), roots.end());
    while (!pending.empty()) {
      const Expr expr = pending.back();
      pending.pop_back();
      if (std::exchange(visited_in_[expr.index], visit_) == visit_) {
        continue;
      }
      const ExprNode& node = system_.expressions[expr];
      if (node.op == ExprOp::Variable && unit_of_[node.value] != nothing) {
        units.push_back(unit_of_[node.value]);
      }
      append_all(pending, node.operands);
    }
    sort_unique(units);
    return units;
  }
  Members read_by(Expr root) { return read_by({&root, 1}); }

  void tie(const Members& members) {
    if (members.size() > 1) {
      ++counts_[members];
    }
  }

  /// Ties what a condition reads to `context`; piece by piece, if the whole reads too much.
  void add_condition(Expr condition, const Members& context) {
    struct Piece {
      Expr expr;
      Members context;
      ExprOp above;
    };
    std::vector<Piece> pending{{condition, context, ExprOp::Constant}};
    std::set<Expr> opened;
    while (!pending.empty()) {
      Piece piece = std::move(pending.back());
      pending.pop_back();
      const ExprNode& node = system_.expressions[piece.expr];
      const bool is_junction = node.op == ExprOp::And || node.op == ExprOp::Or;
      if (node.op != ExprOp::Not && !(is_junction && node.op == piece.above)) {
        const Members read = read_by(piece.expr);
        tie(joined(read, piece.context));
        if (read.size() <= Interactions::narrow || (!is_junction && node.op != ExprOp::Select)) {
          continue;
        }
      }
      if (node.op == ExprOp::Select) {
        piece.context = joined(piece.context, read_by(node.operands.front()));
      }
      if (opened.insert(piece.expr).second) {
        for (const Expr operand : node.operands) {
          pending.push_back({operand, piece.context, node.op});
        }
      }
    }
  }

  void add_command(const Command& command, Members& footprint) {
    Members targets;
    const Members tested = read_by(command.guard);
    for (const Assignment& assignment : command.assignments) {
      if (structure_.changes_something(assignment) && unit_of_[assignment.variable] != nothing) {
        targets.push_back(unit_of_[assignment.variable]);
        add_condition(assignment.value, {targets.back()});
      }
    }
    sort_unique(targets);
    append_all(footprint, targets);
    append_all(footprint, tested);
    if (targets.size() > Interactions::narrow) {
      tie(joined(tested, targets));
    } else if (!targets.empty()) {
      add_condition(command.guard, targets);
    }
  }

  void add_transition(const Transition& transition) {
    for (const Expr conjunct : system_.expressions.conjuncts(transition.guard)) {
      add_condition(conjunct, {});
    }
    Members footprint = read_by(transition.guard);
    for (const Block& block : transition.blocks) {
      for (const Command& command : block.commands) {
        add_command(command, footprint);
      }
    }
    sort_unique(footprint);
    if (system_.transitions.size() > 1) {
      tie(footprint);
    }
  }

  /// Where many wide ties read nearly the same units, as when each agent counts all the others, a
  /// diagram carries one summary of that common part. What matters then is how each differs from
  /// it.
  void factor_out_common_part() {
    std::vector<Members> wide;
    std::vector<std::size_t> uses(result_.units.size());
    for (const auto& [members, count] : counts_) {
      if (members.size() > Interactions::narrow) {
        wide.push_back(members);
        for (const std::uint32_t unit : members) {
          ++uses[unit];
        }
      }
    }
    Members common;
    for (std::uint32_t unit = 0; unit < uses.size(); ++unit) {
      if (2 * uses[unit] > wide.size()) {
        common.push_back(unit);
      }
    }
    for (const Members& members : wide) {
      Members difference;
      std::ranges::set_symmetric_difference(members, common, std::back_inserter(difference));
      if (difference.size() <= Interactions::narrow && 2 * difference.size() < members.size()) {
        counts_.erase(members);
        tie(difference);
      }
    }
    tie(common);
  }

  void add_owners() {
    std::vector<Members> owned(system_.agents.size());
    for (VariableId variable = 0; variable < unit_of_.size(); ++variable) {
      const std::optional<AgentId>& owner = system_.variables[variable].owner;
      if (owner && unit_of_[variable] != nothing) {
        owned[*owner].push_back(unit_of_[variable]);
      }
    }
    for (Members& members : owned) {
      sort_unique(members);
      tie(members);
    }
  }

  void add_selections() {
    for (std::uint32_t index = 0; index < system_.expressions.size(); ++index) {
      const ExprNode& node = system_.expressions[Expr{index}];
      if (node.op != ExprOp::Select || node.operands.size() <= fewest_options) {
        continue;
      }
      if (const Members picking = read_by(node.operands.front()); picking.size() == 1) {
        result_.selections.push_back({picking.front(), read_by(node.operands)});
      }
    }
  }

  const Structure& structure_;
  const System& system_;
  std::vector<std::uint32_t> unit_of_;
  std::vector<std::uint32_t> visited_in_;
  std::uint32_t visit_ = 0;
  std::map<Members, int> counts_;
  Interactions result_;
};

}  // namespace

Interactions interactions_of(const Structure& structure) {
  return TieCollector(structure).collect();
}

}  // namespace doxa::bdd_engine
