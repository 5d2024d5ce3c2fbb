#include "doxa/logic/path_automaton.hpp"

#include "doxa/base/diagnostics.hpp"

namespace doxa {
namespace {

/// A run of a CTL automaton passes through states 0 and 1, and is accepted on reaching this one.
constexpr std::uint32_t done = 2;

struct CtlEdge {
  std::uint32_t from;
  std::vector<Formula> conditions;
  std::uint32_t to;
};

PathAutomaton ctl_automaton(bool denied, bool cycles_accept, const std::vector<CtlEdge>& edges) {
  PathAutomaton automaton{{}, denied, true};
  automaton.edges.resize(done + 1);
  automaton.accept_all = done;
  automaton.all_marks = cycles_accept ? 0 : 1;
  for (const auto& [from, conditions, to] : edges) {
    Automaton::Edge& edge = automaton.edges[from].emplace_back(Automaton::Edge{.target = to});
    for (Formula condition : conditions) {
      bool positive = true;
      for (; condition.op() == Op::Not; positive = !positive) {
        condition = Formula(condition.operand());
      }
      edge.guard.push_back({static_cast<std::uint32_t>(automaton.propositions.size()), positive});
      automaton.propositions.push_back(condition);
    }
  }
  return automaton;
}

PathAutomaton automaton_for(const Formula& formula, Budget& budget) {
  const Op op = formula.op();
  const bool denied = is_universal(op);
  const auto sought = [&](std::size_t index) {
    return denied ? negation(formula.operand(index)) : formula.operand(index);
  };
  switch (op) {
    case Op::All:
    case Op::Exists:
      return {translate(sought(0), budget), denied, counts_runs_that_stop(formula)};
    case Op::EX:
    case Op::AX:
      return ctl_automaton(denied, false, {{0, {}, 1}, {1, {sought(0)}, done}});
    case Op::EF:
    case Op::AG:
      return ctl_automaton(denied, false, {{0, {sought(0)}, done}, {0, {}, 0}});
    case Op::EG:
    case Op::AF:
      return ctl_automaton(denied, true, {{0, {sought(0)}, 0}});
    case Op::EU:
      return ctl_automaton(denied, false, {{0, {sought(1)}, done}, {0, {sought(0)}, 0}});
    case Op::AU:
      return ctl_automaton(denied, true, {{0, {sought(0), sought(1)}, done}, {0, {sought(1)}, 0}});
    default:
      throw InternalError("asked for the automaton of an operator that is not temporal");
  }
}

}  // namespace

const PathAutomaton& PathAutomata::of(const Formula& formula) {
  if (const auto known = known_.find(formula); known != known_.end()) {
    return known->second;
  }
  return known_.emplace(formula, automaton_for(formula, budget_)).first->second;
}

}  // namespace doxa
