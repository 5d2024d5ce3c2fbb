#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/base/diagnostics.hpp"
#include "doxa/model/evidence.hpp"
#include "doxa/model/reason.hpp"
#include "doxa/model/story.hpp"
#include "doxa/model/vacuity.hpp"

namespace doxa {

/// An engine gives the first three, which are the formula's value. In a report, a Holds that came
/// with a Vacuity is Vacuous.
enum class Verdict { Holds, Violated, Unknown, Vacuous };

inline Truth truth_of(Verdict verdict) {
  return verdict == Verdict::Unknown ? Truth::Unknown : truth_of(verdict != Verdict::Violated);
}

/// The answer to a numeric query.
struct Quantity {
  double value = 0;
  double lower = 0;  ///< The true value lies between these two.
  double upper = 0;
  std::string exact;  ///< As a fraction, if it was computed exactly.
};

struct Answer {
  Verdict verdict = Verdict::Unknown;
  Reason reason;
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
  Reason reason;  ///< Why the count is incomplete.
  std::string states;
  std::string transitions;  ///< Pairs of a state and a different or equal successor.
  std::string deadlocks;    ///< States without a successor.
  /// The reductions under which the counts were taken, if any. The census is then incomplete.
  std::vector<std::string> reductions;

  /// Whether the count ran to its end, with or without reductions.
  bool is_finished() const { return complete || (!reductions.empty() && !reason); }
};

/// All that the engines have said of one model.
struct Answers {
  struct Entry {
    Answer answer;
    std::string engine;
    std::string confirmed_by = {};  ///< In a cross-check: the second engine, if one agreed.

    Verdict verdict() const { return answer.vacuity ? Verdict::Vacuous : answer.verdict; }
  };

  std::vector<Entry> entries;  ///< By property.
  std::vector<Remark> remarks;
  std::vector<Finding> findings;
  std::optional<Census> census;
  std::string census_engine;
  /// Why faults and overflows are not ruled out, in a check that would otherwise pass.
  Reason unsurveyed;
  std::vector<Diagnostic> warnings;
};

// Every engine words these alike.
Remark hazard_remark(const Hazard& hazard, std::optional<Path> path);
Remark deadlock_remark(std::optional<Path> path);

}  // namespace doxa
