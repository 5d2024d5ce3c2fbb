#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/evidence/data/check_names.hpp"
#include "doxa/evidence/data/trace.hpp"
#include "doxa/evidence/data/wording.hpp"
#include "doxa/model/answer.hpp"

namespace doxa {

inline constexpr int json_schema = 2;

/// Everything besides the file that decides which model is loaded, and what is asked of it.
struct Inputs {
  std::string language;  ///< Empty to go by the file's extension.
  std::map<std::string, std::string> parameters;
  std::map<std::string, std::string> flags;  ///< The language's own, with their dashes.
  std::vector<std::string> property_files;
  std::vector<std::string> formulas;
  std::vector<std::string> fairness;
  std::string follow;            ///< A file with a saved strategy, which then makes the choices.
  std::string follow_for;        ///< The property whose strategy that is.
  std::uint64_t run_length = 0;  ///< For LoadRequest::run_length.
};

/// How often a property was met in random runs.
struct Estimate {
  /// What the bounds are of: the share itself, or the least or greatest over all ways of choosing.
  enum class Kind { Share, Least, Greatest };

  std::uint64_t runs = 0;
  std::uint64_t successes = 0;
  double lower = 0;
  double upper = 1;
  double confidence = 0;
  Kind kind = Kind::Share;

  double share() const;
};

/// One finding of a built-in check.
struct DefectResult {
  /// Realistic: its runs are those of the model under `flag`. Unusual: that model has no such run.
  enum class Timing { Any, Realistic, Unusual, UnusualSoFar };

  std::string agent;
  std::string text;
  std::string hint;
  Place place;
  std::string source_line;
  Timing timing = Timing::Any;
  std::string flag;
  /// Its runs, among those of the result's evidence. None if a limit came first.
  std::vector<std::size_t> traces;
  /// The position of the step that matters: the mishap, the start of the wait, or the parting.
  std::size_t step = 0;
  std::vector<Change> differences;  ///< Of a race: from the first run's outcome to the second's.
  std::optional<std::string> misfit;
};

struct PropertyResult {
  std::string name;
  std::string formula;
  std::string question;
  bool is_requirement = true;
  Place place;
  std::vector<Scope> scopes;

  Verdict verdict = Verdict::Unknown;
  std::string engine;  ///< Empty if none was tried.
  Reason reason;
  std::optional<Vacuity> vacuity;  ///< Set if the verdict is Vacuous.
  std::optional<Explanation> evidence;
  std::optional<Quantity> quantity;
  std::optional<Estimate> estimate;
  std::string observed;               ///< How it fared in simulated runs, such as "met so far".
  std::optional<std::string> misfit;  ///< In a replay: where the evidence no longer fits.
  std::string confirmed_by;           ///< In a cross-check: the second engine, if one agreed.

  std::optional<Check> check;  ///< Set if it is built in.
  std::vector<DefectResult> defects;
  std::size_t further_defects = 0;  ///< Those that were found, but are not told.
};

struct RemarkResult {
  Diagnostic diagnostic;
  std::optional<Trace> trace;
  std::optional<std::string> misfit;
  Hazard::Kind kind = Hazard::Kind::Warning;
};

struct FindingResult {
  std::string kind;
  std::string subject;
  std::string text;
  std::vector<std::pair<std::string, Truth>> answers;
  Place place;
};

/// How random runs were made.
struct Sampling {
  std::uint64_t seed = 0;
  std::uint64_t runs = 0;        ///< Those that were finished.
  std::uint64_t step_limit = 0;  ///< Of each run; 0 for none.
  std::uint64_t steps = 0;       ///< Taken in all.
  std::string scheduler;
  Reason reason;            ///< Why there are fewer runs or steps than were asked for.
  bool is_steered = false;  ///< The user made the choices.
};

/// How much the built-in checks have seen.
struct SearchCoverage {
  bool is_complete = false;
  /// Each step that an agent can take was seen, though perhaps not in each state.
  bool has_all_steps = false;
  std::uint64_t states = 0;
  std::uint64_t runs = 0;  ///< Random and directed ones.
  std::uint64_t steps = 0;
  std::uint64_t longest_run = 0;
  std::size_t plans = 0;
  std::size_t plans_chosen = 0;
  std::string growth;  ///< What makes the space large, if a limit came first.
  std::vector<std::string> ways_to_shrink;
  std::string complete_with;  ///< A flag under which all runs were seen.
};

/// The results for one model of a file.
struct RunResult {
  std::string label;
  std::optional<Census> census;
  std::string census_engine;
  std::vector<PropertyResult> results;
  std::vector<FindingResult> findings;
  std::vector<RemarkResult> remarks;
  std::optional<Sampling> sampling;
  std::vector<Trace> traces;  ///< The runs that were simulated, if they were kept.
  /// In a sweep: this run's value of each parameter that was given as a range. They open the label.
  std::map<std::string, std::int64_t> swept;
  std::string own_label;  ///< In a sweep: the rest of the label.
  double seconds = 0;     ///< In a sweep: the time taken for these values.
  /// Why faults and overflows are not ruled out, in a check that would otherwise pass.
  Reason unsurveyed;
  std::optional<SearchCoverage> coverage;  ///< Set if the results are of built-in checks.
};

/// The outcome of one command. It refers to no model or source.
struct Report {
  std::string command;
  std::string model;
  Inputs inputs;
  std::vector<RunResult> runs;
  /// The messages of loading, then each remark and each warning of a vacuous verdict.
  std::vector<Diagnostic> diagnostics;
  double seconds = 0;
  bool is_abandoned = false;  ///< An error among the diagnostics ended the command early.
  Allowances allowed;
  int schema = json_schema;  ///< Of the JSON that it was read from.
};

std::string_view to_string(Verdict verdict);
std::string_view to_string(Hazard::Kind kind);
std::string_view to_string(DefectResult::Timing timing);
Place place_of(const Location& location);

/// What keeps a run from passing besides its verdicts.
struct Obstacle {
  std::string kind;  ///< "fault" or "overflow", or "unknown" if those are not ruled out.
  std::string text;
  std::string subject;  ///< The text without its kind.
  std::string hint;
  const RemarkResult* remark = nullptr;
};

std::vector<Obstacle> obstacles_of(const RunResult& run, const Allowances& allowed);

/// Holds if a build may pass. Violated if a requirement is. Otherwise Unknown if a requirement or a
/// question is, or there is an obstacle; and otherwise Vacuous if one is, and that is not allowed.
Verdict overall_verdict(const Report& report);

/// How many results and remarks of a replay no longer fit.
std::size_t count_misfits(const Report& report);

}  // namespace doxa
