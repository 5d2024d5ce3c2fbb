#include "doxa/logic/path_automaton.hpp"

#include "doxa/base/diagnostics.hpp"

namespace doxa {
namespace {

/// A CTL automaton: a run passes through states 0 and 1, and is accepted on reaching state 2.
class CtlAutomaton {
 public:
  static constexpr std::uint32_t done = 2;

  CtlAutomaton(bool denied, bool cycles_accept) : automaton_{{}, denied, true} {
    automaton_.edges.resize(done + 1);
    automaton_.accept_all = done;
    automaton_.all_marks = cycles_accept ? 0 : 1;
  }

  CtlAutomaton& edge(std::uint32_t from, const std::vector<Formula>& conditions, std::uint32_t to) {
    Automaton::Edge edge{.target = to};
    for (Formula condition : conditions) {
      bool positive = true;
      for (; condition.op() == Op::Not; positive = !positive) {
        condition = Formula(condition.operand());
      }
      std::vector<Formula>& propositions = automaton_.propositions;
      edge.guard.push_back({static_cast<std::uint32_t>(propositions.size()), positive});
      propositions.push_back(condition);
    }
    automaton_.edges[from].push_back(std::move(edge));
    return *this;
  }

  PathAutomaton finish() { return std::move(automaton_); }

 private:
  PathAutomaton automaton_;
};

PathAutomaton automaton_for(const Formula& formula, Budget& budget) {
  constexpr std::uint32_t done = CtlAutomaton::done;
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
      return CtlAutomaton(denied, false).edge(0, {}, 1).edge(1, {sought(0)}, done).finish();
    case Op::EF:
    case Op::AG:
      return CtlAutomaton(denied, false).edge(0, {sought(0)}, done).edge(0, {}, 0).finish();
    case Op::EG:
    case Op::AF:
      return CtlAutomaton(denied, true).edge(0, {sought(0)}, 0).finish();
    case Op::EU:
      return CtlAutomaton(denied, false)
          .edge(0, {sought(1)}, done)
          .edge(0, {sought(0)}, 0)
          .finish();
    case Op::AU:
      return CtlAutomaton(denied, true)
          .edge(0, {sought(0), sought(1)}, done)
          .edge(0, {sought(1)}, 0)
          .finish();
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
