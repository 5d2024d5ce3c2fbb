#include "doxa/logic/quest.hpp"

#include "doxa/base/diagnostics.hpp"

namespace doxa {
namespace {

/// A CTL automaton: a run passes through states 0 and 1, and is accepted on reaching state 2.
class CtlQuest {
 public:
  static constexpr std::uint32_t done = 2;

  CtlQuest(bool denied, bool cycles_accept) : quest_{{}, denied, true} {
    quest_.automaton.edges.resize(done + 1);
    quest_.automaton.accept_all = done;
    quest_.automaton.all_marks = cycles_accept ? 0 : 1;
  }

  CtlQuest& edge(std::uint32_t from, const std::vector<Formula>& conditions, std::uint32_t to) {
    Automaton::Edge edge{.target = to};
    for (Formula condition : conditions) {
      bool positive = true;
      for (; condition.op() == Op::Not; positive = !positive) {
        condition = Formula(condition.operand());
      }
      std::vector<Formula>& propositions = quest_.automaton.propositions;
      edge.guard.push_back({static_cast<std::uint32_t>(propositions.size()), positive});
      propositions.push_back(condition);
    }
    quest_.automaton.edges[from].push_back(std::move(edge));
    return *this;
  }

  Quest finish() { return std::move(quest_); }

 private:
  Quest quest_;
};

}  // namespace

bool is_temporal(Op op) {
  return op >= Op::All && op <= Op::AU;
}

Quest make_quest(const Formula& formula, Budget& budget) {
  constexpr std::uint32_t done = CtlQuest::done;
  const Op op = formula.op();
  const bool denied = op == Op::All || (op >= Op::AX && op <= Op::AU);
  const auto sought = [&](std::size_t index) {
    return denied ? negation(formula.operand(index)) : formula.operand(index);
  };
  switch (op) {
    case Op::All:
    case Op::Exists:
      return {translate(sought(0), budget), denied, counts_runs_that_stop(formula)};
    case Op::EX:
    case Op::AX:
      return CtlQuest(denied, false).edge(0, {}, 1).edge(1, {sought(0)}, done).finish();
    case Op::EF:
    case Op::AG:
      return CtlQuest(denied, false).edge(0, {sought(0)}, done).edge(0, {}, 0).finish();
    case Op::EG:
    case Op::AF:
      return CtlQuest(denied, true).edge(0, {sought(0)}, 0).finish();
    case Op::EU:
      return CtlQuest(denied, false).edge(0, {sought(1)}, done).edge(0, {sought(0)}, 0).finish();
    case Op::AU:
      return CtlQuest(denied, true)
          .edge(0, {sought(0), sought(1)}, done)
          .edge(0, {sought(1)}, 0)
          .finish();
    default:
      throw InternalError("asked for the quest of an operator that is not temporal");
  }
}

}  // namespace doxa
