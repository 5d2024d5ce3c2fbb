#include "doxa/engine/sat/encoding/step_plan.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

// Shared moves fire in sequence, each on the state that the last one left, so every step is a real
// run whether or not they commute. But the goal sees only the states between steps. That is enough
// for what it needs at one position. What it needs at every position of a stretch (under G, left of
// U, right of R) must also hold in the hidden states, so a move that writes what those parts read
// stays lone. The hidden states then repeat the last visible one, which only X and links can tell.

namespace doxa::sat_engine {
namespace {

/// The slots that some bits read, gathered in time linear in the circuit.
class SlotsRead {
 public:
  explicit SlotsRead(Machine& machine) : machine_(machine), seen_(machine.circuit().size()) {}

  void add(Bit root) {
    pending_.push_back(root);
    while (!pending_.empty()) {
      const std::uint32_t gate = pending_.back().gate();
      pending_.pop_back();
      if (seen_[gate]) {
        continue;
      }
      seen_[gate] = true;
      const std::span<const Bit> operands = machine_.circuit()[gate].used_operands();
      append_all(pending_, operands);
      if (const auto slot = machine_.slot_of(gate)) {
        found_.push_back(*slot);
      }
    }
  }

  bool contains(Slot slot) const { return seen_[machine_.slots()[slot].gate()]; }
  /// In the order in which they were found.
  const std::vector<Slot>& found() const { return found_; }

 private:
  Machine& machine_;
  std::vector<bool> seen_;
  std::vector<Bit> pending_;
  std::vector<Slot> found_;
};

/// The moves that can affect what the goal reads.
std::vector<bool> influential_moves(Machine& machine, const Goal& goal) {
  SlotsRead relevant(machine);
  for (const Goal::Node& node : goal.nodes) {
    relevant.add(node.condition);
    for (const Slot slot : machine.view(node.agents)) {
      relevant.add(machine.slots()[slot]);
    }
  }
  const std::vector<Move>& moves = machine.moves();
  std::vector<std::vector<std::pair<std::size_t, Bit>>> writers(machine.slots().size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    for (const Move::Write& write : moves[i].writes) {
      writers[write.slot].emplace_back(i, write.value);
    }
  }
  std::vector<bool> influential(moves.size());
  std::size_t next = 0;
  while (next < relevant.found().size()) {
    for (const auto& [move, value] : writers[relevant.found()[next++]]) {
      influential[move] = true;
      relevant.add(moves[move].enabled);
      relevant.add(value);
    }
  }
  return influential;
}

/// The slots that the goal watches over a stretch of a path. Nothing if it can count steps.
std::optional<SlotsRead> watched_slots(Machine& machine, const Goal& goal) {
  std::vector<bool> is_used(goal.nodes.size());
  std::vector<bool> is_watched(goal.nodes.size());
  is_used[goal.root] = true;
  SlotsRead watched(machine);
  for (std::size_t id = goal.nodes.size(); id-- > 0;) {
    const Goal::Node& node = goal.nodes[id];
    if (!is_used[id]) {
      continue;
    }
    if (node.kind == Goal::Kind::Next || (node.kind == Goal::Kind::Link && is_watched[id])) {
      return std::nullopt;
    }
    if (is_watched[id]) {
      watched.add(node.condition);
    }
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      const bool spans = node.kind == (i == 0 ? Goal::Kind::Until : Goal::Kind::Release);
      is_used[node.operands[i]] = true;
      is_watched[node.operands[i]] = is_watched[node.operands[i]] || is_watched[id] || spans;
    }
  }
  return watched;
}

}  // namespace

StepPlan plan_steps(Machine& machine, const Goal& goal, Reductions reductions, bool needs_lassos) {
  // A move that the goal cannot see may still be the only way to take a step or to close a loop.
  const bool needs_every_step =
      needs_lassos || goal.contains(Goal::Kind::Next) || goal.contains(Goal::Kind::Release);
  const std::vector<Move>& moves = machine.moves();
  const std::vector<bool> is_kept = reductions.cone_of_influence && !needs_every_step
                                        ? influential_moves(machine, goal)
                                        : std::vector<bool>(moves.size(), true);
  const bool may_share =
      reductions.shared_steps && std::count(is_kept.begin(), is_kept.end(), true) > 1;
  const std::optional<SlotsRead> watched = may_share ? watched_slots(machine, goal) : std::nullopt;

  StepPlan plan;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (is_kept[i]) {
      const std::vector<Move::Write>& writes = moves[i].writes;
      const bool is_shared = watched && std::none_of(writes.begin(), writes.end(), [&](auto write) {
                               return watched->contains(write.slot);
                             });
      (is_shared ? plan.shared : plan.lone).push_back(&moves[i]);
    }
  }
  if (const Move* repeat = needs_every_step ? machine.repeat_of_stop() : nullptr) {
    plan.lone.push_back(repeat);
  }
  return plan;
}

}  // namespace doxa::sat_engine
