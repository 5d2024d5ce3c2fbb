#include "doxa/engine/sat/bmc/continuation.hpp"

#include <algorithm>
#include <memory>
#include <unordered_set>

#include "doxa/base/vectors.hpp"
#include "doxa/model/system/sat_solver.hpp"

namespace doxa::sat_engine {
namespace {

/// Runs the machine as monotonously as it can, so that a state soon comes back: it sweeps through
/// the moves in order, fires each that is enabled, and changes its choices only when it is stuck.
class MonotonousRun {
 public:
  MonotonousRun(Machine& machine, Snapshot start)
      : machine_(machine), evaluator_(machine.circuit(), scratch_), state_(std::move(start)) {}

  bool returns_to_a_state() {
    constexpr std::size_t most_sweeps = 2000;
    constexpr std::size_t most_work = 20'000'000;
    const std::size_t sweeps =
        std::clamp<std::size_t>(most_work / machine_.circuit().size(), 10, most_sweeps);
    std::unordered_set<Snapshot> seen{state_};
    while (seen.size() <= sweeps) {
      if (!sweep() && !(choose_anew() && sweep())) {
        return false;
      }
      if (has_stayed_ || !seen.insert(state_).second) {
        return true;
      }
    }
    return false;
  }

 private:
  void look() {
    evaluator_.restart([this](std::uint32_t gate) {
      const std::optional<Slot> slot = machine_.slot_of(gate);
      return constant_bit(slot ? state_[*slot] : gate < choices_.size() && choices_[gate]);
    });
  }

  /// True if a move fired.
  bool sweep() {
    bool has_fired = false;
    std::vector<Slot> changed;
    look();
    for (const Move& move : machine_.moves()) {
      machine_.budget().check();
      if (evaluator_.copy(move.enabled) == Circuit::no) {
        continue;
      }
      changed.clear();
      for (const Move::Write& write : move.writes) {
        if (evaluator_.copy(write.value) != constant_bit(state_[write.slot])) {
          changed.push_back(write.slot);
        }
      }
      for (const Slot slot : changed) {
        state_[slot].flip();
      }
      has_fired = true;
      has_stayed_ = has_stayed_ || changed.empty();
      look();
    }
    return has_fired;
  }

  bool choose_anew() {
    constexpr int most_conflicts = 1000;
    if (!solver_) {
      const std::vector<Bit> enabled = transformed(machine_.moves(), &Move::enabled);
      solver_ = std::make_unique<SatSolver>(machine_.circuit(), &machine_.budget());
      solver_->require_any(enabled);
    }
    std::vector<Bit> here;
    here.reserve(state_.size());
    for (Slot slot = 0; slot < state_.size(); ++slot) {
      here.push_back(machine_.slots()[slot].negated_if(!state_[slot]));
    }
    if (solver_->solve_within(most_conflicts, here) != true) {
      return false;
    }
    choices_ = solver_->values();
    return true;
  }

  Machine& machine_;
  Circuit scratch_;
  Substitution evaluator_;
  Snapshot state_;
  std::vector<bool> choices_;  ///< By gate.
  bool has_stayed_ = false;    ///< A move led from a state to itself.
  std::unique_ptr<SatSolver> solver_;
};

}  // namespace

bool Continuation::exists_from(const Snapshot& state) {
  return no_state_stops_ == true || MonotonousRun(machine_, state).returns_to_a_state() ||
         no_state_stops();
}

bool Continuation::no_state_stops() {
  constexpr int most_conflicts = 5000;
  if (!no_state_stops_) {
    no_state_stops_ = false;
    if (const std::optional<Bit> can_move = machine_.can_move()) {
      SatSolver solver(machine_.circuit(), &machine_.budget());
      solver.require(!*can_move);
      for (Slot slot = 0; slot < machine_.slots().size(); ++slot) {
        if (machine_.place(slot).bit == 0) {
          solver.require(machine_.encoding().in_domain(machine_.place(slot).variable));
        }
        if (machine_.is_frozen(slot)) {
          solver.require(machine_.slots()[slot].negated_if(!*machine_.initial_value(slot)));
        }
      }
      no_state_stops_ = solver.solve_within(most_conflicts, {}) == false;
    }
  }
  return *no_state_stops_;
}

}  // namespace doxa::sat_engine
