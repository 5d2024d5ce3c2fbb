// Cartesian partial-order reduction (Gueta, Flanagan, Yahav and Sagiv, 2007), with locks.
//
// Each thread is tried alone from the present state, along all its choices, until it sleeps, blocks
// or ends. Its step is cut after the first access that conflicts with another thread's trial. Then
// in any run, the first thread to complete its step could have done so before the others began
// theirs, since what they have done so far commutes with it. So no behaviour is lost. To cut a step
// earlier than need be keeps that true, so one count of boundaries serves for all its choices.
//
// - Accesses under a common lock do not conflict: to come between them, one thread would have to
//   release the lock, and that conflicts with the other's taking it.
// - Taking a lock only delays others, so it ends no step. But a thread that holds one stops before
//   it takes a second that is contested, which is where deadlocks lie.
// - A blocked thread's trial is that of its condition, so a step ends when it may have woken one.
//   Starting or interrupting a thread ends the step too: see Threads.switchSoon().
// - A trial that is too long is given up, and the step is cut where what is known ends.

#include <map>

#include "doxa/java/machine/tracer.hpp"

namespace doxa::java {
namespace {

/// A bit for each lock.
using Locks = std::uint64_t;

/// All accesses of one kind by one thread to one word.
struct Use {
  std::uint32_t first = none;  ///< How many boundaries come before the earliest.
  Locks locks = ~Locks{0};     ///< Taken in this step, and held at each.
};

struct Cell {
  std::uint32_t thread = 0;
  std::uint32_t earlier = none;  ///< Another thread's cell for this address.
  std::array<Use, 4> uses;       ///< By Access.
  std::uint32_t nested = none;   ///< As Use::first, for taking this lock after another.
};

struct Trial {
  std::uint32_t cut = none;
  std::uint32_t first_access = none;
  bool is_unknown = false;  ///< Even its shortest step goes beyond what was tried.
};

/// How far one run of a trial has come.
struct Progress {
  std::uint32_t passed = 0;
  Locks locks = 0;
  std::uint32_t first_taken = none;  ///< `passed` at the first taking of a lock.
  SpinDetector spin;
};

class StepPlanner : public Tracer {
 public:
  StepPlanner(MachineState& state, bool is_watched)
      : state_(state), is_watched_(is_watched), latest_(state.top, none) {}

  void try_thread(Ref strand) {
    trials_.emplace_back();
    progress_ = {};
    met_.clear();
    branches_left_ = max_trial_branches;
    instructions_left_ = max_trial_instructions;
    MachineState& trial = copy(state_, 0, state_);
    trial.frames.clear();
    trial.machine->call(state_.image->rehearse, std::array{Value::of_ref(strand)});
    follow(trial, 0);
  }

  bool has_seen_nothing() const { return cells_.empty(); }

  std::vector<std::uint32_t> cuts() {
    for (const Cell& cell : cells_) {
      for (std::uint32_t other = cell.earlier; other != none; other = cells_[other].earlier) {
        cut_at_conflicts(cell, cells_[other]);
        cut_at_conflicts(cells_[other], cell);
      }
    }
    const bool any_is_unknown = std::ranges::any_of(trials_, &Trial::is_unknown);
    std::vector<std::uint32_t> all;
    for (Trial& trial : trials_) {
      if (any_is_unknown) {
        cut_after(trial, trial.first_access);
      }
      all.push_back(trial.cut);
    }
    return all;
  }

  bool passes_boundary(MachineState& trial) override {
    return ++progress_.passed < trials_.back().cut && !progress_.spin.has_repeated(trial);
  }

  void note(MachineState& /*trial*/, Ref object, std::uint32_t address, Access access) override {
    if (address >= state_.top) {
      return;
    }
    Trial& trial = trials_.back();
    Cell& cell = cell_at(address);
    if (access == Access::Release) {
      progress_.locks &= ~bit_of(address);
    }
    Use& use = cell.uses[static_cast<int>(access)];
    const bool is_news = progress_.passed < use.first || (use.locks & ~progress_.locks) != 0;
    use = {std::min(use.first, progress_.passed), use.locks & progress_.locks};
    trial.first_access = std::min(trial.first_access, progress_.passed);
    if (access == Access::Acquire) {
      if (progress_.first_taken < progress_.passed) {
        cell.nested = std::min(cell.nested, progress_.passed);
      }
      progress_.first_taken = std::min(progress_.first_taken, progress_.passed);
      progress_.locks |= bit_of(address);
    }
    // A trial need not go beyond its own cut, so that is found as early as can be.
    for (std::uint32_t other = cell.earlier; is_news && other != none;
         other = cells_[other].earlier) {
      cut_at_conflicts(cell, cells_[other]);
    }
    if (is_watched_ && progress_.passed > 0 && can_be_seen(object, address, access)) {
      cut_after(trial, progress_.passed);
    }
  }

 private:
  static void cut_after(Trial& trial, std::uint32_t passed) {
    trial.cut = passed == none ? trial.cut : std::min(trial.cut, passed + 1);
  }

  void follow(MachineState& trial, std::size_t depth) {
    trial.instructions_left = instructions_left_;
    const Halt halt = trial.run();
    instructions_left_ = trial.instructions_left;
    if (halt.kind == Halt::Kind::Limit) {
      give_up();
    }
    if (halt.kind != Halt::Kind::Choice || (depth > 0 && was_met(trial))) {
      return;
    }
    const Progress before = progress_;
    for (std::uint32_t option = 0; option < halt.options; ++option) {
      progress_ = before;
      if (branches_left_ == 0 || instructions_left_ <= 0 || depth >= max_trial_choices) {
        give_up();
        return;
      }
      --branches_left_;
      MachineState& branch = copy(state_, depth + 1, trial);
      branch.chosen = option;
      follow(branch, depth + 1);
    }
  }

  /// Whether an equal state, with the same old objects in the same places, was reached no later.
  bool was_met(MachineState& trial) {
    std::vector<Word> words;
    std::vector<Ref> origins;
    trial.snapshot(words, true, &origins);
    for (const Ref origin : origins) {
      words.push_back(std::min(origin, state_.top));
    }
    const auto [place, is_new] = met_.try_emplace(
        {hash_words(words.data(), words.size()), progress_.locks}, progress_.passed);
    const bool is_known = !is_new && place->second <= progress_.passed;
    place->second = std::min(place->second, progress_.passed);
    return is_known;
  }

  void give_up() {
    Trial& trial = trials_.back();
    if (progress_.passed < trial.cut) {
      trial.is_unknown = trial.is_unknown || progress_.passed < 2;
      trial.cut = progress_.passed + (progress_.passed < 2 ? 1 : 0);
    }
  }

  Cell& cell_at(std::uint32_t address) {
    const auto thread = static_cast<std::uint32_t>(trials_.size() - 1);
    std::uint32_t& latest = latest_[address];
    if (latest == none || cells_[latest].thread != thread) {
      cells_.push_back({.thread = thread, .earlier = latest});
      latest = cells_.size() - 1;
    }
    return cells_[latest];
  }

  /// Locks past the last bit protect nothing.
  Locks bit_of(std::uint32_t lock) {
    const std::size_t index = std::ranges::find(locks_, lock) - locks_.begin();
    if (index >= std::numeric_limits<Locks>::digits) {
      return 0;
    }
    if (index == locks_.size()) {
      locks_.push_back(lock);
    }
    return Locks{1} << index;
  }

  bool can_be_seen(Ref object, std::uint32_t address, Access access) {
    if (access != Access::Write || object < state_.statics()) {
      return access == Access::Write || access == Access::Release;
    }
    if (shared_.empty()) {
      shared_ = state_.shared_objects();
    }
    const std::vector<std::uint32_t>& weak = state_.class_of(object).weak_references;
    return shared_[object] && std::ranges::find(weak, address - object) == weak.end();
  }

  void cut_at_conflicts(const Cell& own, const Cell& other) {
    Trial& trial = trials_[own.thread];
    for (std::size_t kind = 0; kind < own.uses.size(); ++kind) {
      for (std::size_t others = 0; others < other.uses.size(); ++others) {
        const auto access = static_cast<Access>(kind);
        const auto rival = static_cast<Access>(others);
        if (own.uses[kind].first == none || other.uses[others].first == none ||
            (own.uses[kind].locks & other.uses[others].locks) != 0 ||
            (access == Access::Read && rival == Access::Read)) {
          continue;
        }
        if (access == Access::Acquire && rival >= Access::Acquire) {
          trial.cut = std::min(trial.cut, own.nested);
        } else {
          cut_after(trial, own.uses[kind].first);
        }
      }
    }
  }

  MachineState& state_;
  bool is_watched_;
  std::vector<std::uint32_t> latest_;  ///< By address, its last cell.
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> locks_;
  std::vector<bool> shared_;
  std::vector<Trial> trials_;

  // Of the thread that is being tried.
  Progress progress_;
  std::map<std::pair<std::uint64_t, Locks>, std::uint32_t> met_;
  std::size_t branches_left_ = 0;
  std::int64_t instructions_left_ = 0;
};

}  // namespace

std::vector<std::uint32_t> plan_steps(MachineState& state, std::span<const Ref> strands,
                                      std::size_t ready, bool is_watched) {
  StepPlanner planner(state, is_watched);
  for (std::size_t left = strands.size(); left > 0; --left) {
    if (left == 1 && ready == 1 && !is_watched && planner.has_seen_nothing()) {
      return {none};
    }
    planner.try_thread(strands[left - 1]);
  }
  std::vector<std::uint32_t> cuts = planner.cuts();
  std::ranges::reverse(cuts);
  cuts.resize(ready);
  return cuts;
}

}  // namespace doxa::java
