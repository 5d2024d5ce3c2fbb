#pragma once

#include <string>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/model/step_sink.hpp"

namespace doxa {

/// Why a verdict or a count is left open, or what else to know of an answer. Its words are in
/// evidence/data/wording.cpp, which also shows what `value` is for each kind.
struct Reason {
  enum class Kind {
    None,
    // Limits, of which the user can raise the first four.
    TimeLimit,
    StateLimit,
    MemoryLimit,
    OutOfMemory,
    StoreFull,
    Interrupted,
    // The model or the property.
    Fault,
    ReachableFault,
    Cutoff,
    AtomFault,
    UndefinedAtom,
    DependsOnChoices,
    NoFairRun,
    Unwinnable,
    // The engine.
    Unsupported,
    Bound,
    Decided,
    RankLeft,
    NotShortest,
    NoStrategy,
    // Random runs and replays.
    NeedsEndlessRun,
    LostRuns,
    RefutedByRun,
    LostStep,
    PropertyChanged,
    // These say what came of their cause.
    MayBeVacuous,
    PartWay,
    Growth,
    NoEvidence,
    StrategyCutShort,
    DigitsCutShort,
  };

  Kind kind = Kind::None;
  std::string value = {};
  std::vector<Reason> cause = {};  ///< At most one.

  /// None for StopReason::None.
  static Reason limit(StopReason stop, const Budget& budget);
  /// For a fault or a cutoff.
  static Reason hazard(const Hazard& hazard);

  explicit operator bool() const { return kind != Kind::None; }
  bool operator==(const Reason&) const = default;
  /// The last in the chain of causes.
  const Reason& root() const { return cause.empty() ? *this : cause.front().root(); }
  /// Whether a limit, and not the nature of the model or the property, lies behind it.
  bool is_limit() const {
    return root().kind >= Kind::TimeLimit && root().kind <= Kind::Interrupted;
  }
};

}  // namespace doxa
