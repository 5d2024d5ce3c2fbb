#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/model/state_space.hpp"
#include "doxa/model/vacuity.hpp"

namespace doxa {

/// An engine gives the first three, which are the formula's value. In a report, a Holds that came
/// with a Vacuity is Vacuous.
enum class Verdict { Holds, Violated, Unknown, Vacuous };

inline Truth truth_of(Verdict verdict) {
  return verdict == Verdict::Unknown ? Truth::Unknown : truth_of(verdict != Verdict::Violated);
}

/// A run, or the start of one.
struct Path {
  /// How a path hangs from an earlier one in the same evidence.
  struct Link {
    std::size_t path = 0;
    std::size_t position = 0;      ///< The state of the earlier path that this one is about.
    std::size_t own_position = 0;  ///< The state of this path that answers to it.
    /// These agents, with their views pooled, cannot tell the two states apart. If there are none,
    /// the states are equal (another way on from there), unless `unrelated` is set.
    std::vector<AgentId> agents;
    bool unrelated = false;  ///< Any reachable state would do, as for Op::Obliged.
  };

  /// Starts in an initial state, and each state is a successor of the one before.
  std::vector<State> states;
  /// The position that follows the last state for ever. Where stops repeat, a stop follows itself.
  std::optional<std::size_t> loop;
  std::optional<Link> link;
  std::string note;  ///< What the path shows, in plain words. May be empty.
};

/// What a strategy does in one state, with one memory of the past.
struct ControllerNode {
  State state;
  std::size_t choice = 0;  ///< Its position among those that Stepper::expand() lists.
  /// The nodes for the choice's outcomes. After an outcome that has none, any choice will do.
  std::vector<std::size_t> next;
  bool is_initial = false;
};

/// Why a verdict is what it is: the first path is the run, and the others explain its states.
struct Evidence {
  std::vector<Path> paths;
  /// A winning or best way of choosing, one readable rule a line.
  std::vector<std::string> strategy;
  /// The same in full, for a run to follow. Given only with EngineOptions::strategy.
  std::vector<ControllerNode> controller;
};

/// The answer to a numeric query.
struct Quantity {
  double value = 0;
  double lower = 0;  ///< The true value lies between these two.
  double upper = 0;
  std::string exact;  ///< As a fraction, if it was computed exactly.
};

struct Answer {
  Verdict verdict = Verdict::Unknown;
  /// Why the verdict is unknown; or, for another, something that the user should know of it.
  std::string reason;
  std::optional<Vacuity> vacuity;
  std::optional<Evidence> evidence;
  std::optional<Quantity> quantity;
  /// The positions of those of the property's triggers that are known to be unreachable.
  std::vector<std::size_t> idle_triggers;
  bool rules_out_faults = false;  ///< Its proof shows that no run meets a fault.
};

/// Something that an engine met on its way, such as a fault or a deadlock.
struct Remark {
  Diagnostic diagnostic;
  std::optional<Path> path;  ///< Reaches the state where it happens.
  Hazard::Kind kind = Hazard::Kind::Warning;
};

/// What the user has said need not fail a check.
struct Allowances {
  bool vacuous = false;
  bool overflow = false;
  bool fault = false;

  bool bars(Hazard::Kind kind) const {
    return (kind == Hazard::Kind::Overflow && !overflow) || (kind == Hazard::Kind::Fault && !fault);
  }
};

inline constexpr std::pair<std::string_view, bool Allowances::*> allowance_names[] = {
    {"vacuous", &Allowances::vacuous},
    {"overflow", &Allowances::overflow},
    {"fault", &Allowances::fault}};

/// The size of a state space. Counts are exact decimals, and empty where an engine has none.
struct Census {
  bool complete = false;
  std::string reason;  ///< Why the count is incomplete.
  std::string states;
  std::string transitions;  ///< Pairs of a state and a different or equal successor.
  std::string deadlocks;    ///< States without a successor.
  /// The reductions under which the counts were taken, if any. The census is then incomplete.
  std::vector<std::string> reductions;
};

// Every engine words these alike.
Remark hazard_remark(const Hazard& hazard, std::optional<Path> path);
Remark deadlock_remark(std::optional<Path> path);

}  // namespace doxa
