#include "soak/audit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "doxa/api/replay.hpp"
#include "doxa/report/json.hpp"
#include "support/soundness.hpp"

namespace doxa::soak {
namespace {

bool is_linear_time(const Formula& path) {
  return path.op() <= Op::Release && std::ranges::all_of(path.operands(), is_linear_time);
}

class Audit {
 public:
  Audit(const Sample& sample, Reference& reference, const Trial& trial, Tally& tally)
      : sample_(sample), reference_(reference), trial_(trial), tally_(tally) {}

  /// Throws the first Flaw.
  void run() {
    const Report report = report_of(trial_);
    if (report.seconds >= trial_seconds) {
      ++tally_["timed out: " + trial_.name];
      return;
    }
    const RunResult& run = report.runs.at(0);
    const bool is_on_twin = reference_.subject().model->system() == nullptr &&
                            (trial_.engine == "ic3" || trial_.engine.starts_with('b'));
    // A twin may cut off a recursion that the model itself takes to its end.
    is_cut_off_ = is_on_twin && !run.remarks.empty();
    for (std::size_t i = 0; i < reference_.property_count(); ++i) {
      about_ = fmt::format("property {}, {}", i + 1, run.results.at(i).formula);
      audit_result(i, run.results[i]);
    }
    about_ = "the whole space";
    if (trial_.name == "auto" && !reference_.is_open_system()) {
      audit_impossible_atoms();
    }
    if (run.census && run.census->complete) {
      audit_counts(run);
    }
    if (is_on_twin && !is_cut_off_ && !reference_.has_gaps()) {
      audit_findings(run);
    }
    if (trial_.name == "auto" || trial_.name == "first-order") {
      audit_saved_form(report);
    }
  }

 private:
  void require(bool is_met, const std::string& kind, const std::string& detail = {}) const {
    if (!is_met) {
      throw Flaw{kind, fmt::format("{}: {}", about_, detail)};
    }
  }

  Report report_of(const Trial& trial) const {
    try {
      return trial.run(*sample_.load());
    } catch (const std::exception& error) {
      throw Flaw{"an exception", error.what()};
    }
  }

  void audit_result(std::size_t property, const PropertyResult& result) {
    const Expectation& expected = reference_.expectation(property);
    if (expected.value && result.quantity) {
      audit_value(*expected.value, result);
    }
    if (!expected.verdict) {
      return;
    }
    if (result.verdict == Verdict::Unknown) {
      require(static_cast<bool>(result.reason), "unknown without a reason");
      require(!must_decide(property), "left undecided", summary_of(result.reason));
      return;
    }
    require(truth_of(result.verdict) == truth_of(*expected.verdict), "a wrong verdict",
            fmt::format("{} says {}, but it is {}", result.engine, to_string(result.verdict),
                        to_string(*expected.verdict)));
    ++tally_["verdicts: " + trial_.name];
    audit_vacuity(expected, result);
    const bool has_paths = result.evidence && !result.evidence->traces.empty();
    const Op op = expected.formula.op();
    const bool is_about_runs = op != Op::Measure && result.engine != "prob";
    const bool has_excuse = trial_.is_cut_short() && result.reason;
    require(has_paths || result.verdict != Verdict::Violated || !is_about_runs || has_excuse,
            "no evidence");
    if (has_paths && is_about_runs) {
      ++tally_["evidence replayed"];
      if (!reference_.is_open_system()) {
        audit_evidence(expected.formula, result);
      }
    }
  }

  /// Causes that lie in the program's text or in its quantifiers are beyond the reference.
  void audit_vacuity(const Expectation& expected, const PropertyResult& result) {
    const bool is_from_text =
        result.vacuity && result.vacuity->kind >= Vacuity::Kind::NobodyAtStart;
    if (expected.is_vacuous && !is_from_text) {
      require((result.verdict == Verdict::Vacuous) == *expected.is_vacuous, "a wrong vacuity",
              fmt::format("{} says {}", result.engine, to_string(result.verdict)));
      ++tally_[*expected.is_vacuous ? "vacuous verdicts" : "verdicts that are not vacuous"];
    }
  }

  void audit_impossible_atoms() {
    const Subject& subject = reference_.subject();
    std::vector<Formula> formulas(subject.properties.size());
    std::ranges::transform(subject.properties, formulas.begin(), &Property::formula);
    for (const Formula& atom : subformulas_of(conjunction(formulas), Op::Atom)) {
      if (subject.model->vocabulary().hint_if_impossible(atom.atom_id())) {
        for (std::size_t state = 0; state < reference_.space().size(); ++state) {
          require(reference_.space().truth(state, atom.atom_id()) != Truth::True,
                  "an impossible atom is true", atom.label());
        }
        ++tally_["impossible atoms"];
      }
    }
  }

  void audit_value(double value, const PropertyResult& result) {
    const Quantity& found = *result.quantity;
    const double slack = std::isinf(value) ? 0 : 1e-8 * (1 + value);
    require(found.lower <= value + slack && value - slack <= found.upper, "a wrong value",
            fmt::format("{} to {}, but it is {}", found.lower, found.upper, value));
    ++tally_[value > slack && std::abs(value - 1) > slack && !std::isinf(value)
                 ? "values, other than 0, 1 and infinity"
                 : "values, 0, 1 or infinity"];
  }

  /// The condition of `AG condition`, where a shortest path to a breach is promised.
  std::optional<Formula> plain_invariant(const Formula& formula) const {
    const bool is_plain = formula.op() == Op::AG && formula.operand().is_propositional() &&
                          !reference_.is_fair() && !reference_.has_gaps();
    return is_plain ? std::optional(formula.operand()) : std::nullopt;
  }

  /// What the manual promises of each engine.
  bool must_decide(std::size_t property) {
    const Expectation& expected = reference_.expectation(property);
    const Formula& formula = expected.formula;
    const std::string& engine = trial_.engine;
    const bool is_for_prob = formula.op() == Op::Measure ||
                             (formula.op() == Op::CanForce && !reference_.space().traits.is_game);
    if (reference_.has_gaps() || is_cut_off_ || (is_for_prob && reference_.is_fair())) {
      return false;
    }
    if (is_for_prob || engine == "prob") {
      return is_for_prob && !trial_.is_cut_short() && (engine == "prob" || engine == "auto");
    }
    const std::optional<Formula> invariant = plain_invariant(formula);
    const std::optional<std::uint64_t> bound = trial_.options.bound;
    if (engine == "ic3") {
      return invariant.has_value();
    }
    if (engine != "bmc-sat" && (engine != "bmc-bdd" || !bound)) {
      return !trial_.is_cut_short() || engine == "auto";
    }
    if (expected.verdict != Verdict::Violated) {
      return false;
    }
    if (invariant) {
      return reference_.distance_to_breach(*invariant) <= bound;
    }
    return engine == "bmc-sat" && formula.op() == Op::All && is_linear_time(formula.operand()) &&
           reference_.has_plain_fairness() && has_lasso_within(*bound, property);
  }

  const RunResult& by_explicit() {
    if (!by_explicit_) {
      by_explicit_ = report_of({"explicit", "explicit", {1, false}});
    }
    return by_explicit_->runs[0];
  }

  bool has_lasso_within(std::uint64_t bound, std::size_t property) {
    const std::optional<Explanation>& evidence = by_explicit().results[property].evidence;
    return evidence && evidence->traces.at(0).loop && evidence->traces[0].steps.size() <= bound;
  }

  void audit_evidence(const Formula& formula, const PropertyResult& result) {
    std::vector<Path> paths;
    for (const Trace& trace : result.evidence->traces) {
      const std::optional<Path> path = reference_.path_of(trace);
      require(path.has_value(), "bad evidence", "a saved state is not reachable");
      paths.push_back(*path);
    }
    const std::string flaw =
        testing::flaw_of_evidence(formula, result.verdict, paths, reference_.naive());
    require(flaw.empty(), "bad evidence", flaw);

    const std::optional<Formula> invariant = plain_invariant(formula);
    if (invariant && result.engine != "bmc-sat" && !result.reason && !trial_.is_cut_short()) {
      require(reference_.distance_to_breach(*invariant) == paths[0].states.size() - 1,
              "not a shortest path");
    }
  }

  void audit_counts(const RunResult& run) {
    if (reference_.is_open_system() && trial_.options.reduce) {
      return;
    }
    const testing::ListedSpace& space = reference_.space();
    require(space.open_states.empty(), "a fault was missed");
    const std::size_t transitions = reference_.transition_count();
    const std::size_t stops = reference_.stop_count();
    const Census& census = *run.census;
    for (const auto& [given, right] :
         {std::pair(census.states, space.size()), std::pair(census.transitions, transitions),
          std::pair(census.deadlocks, stops)}) {
      require(given.empty() || given == std::to_string(right), "a wrong count",
              fmt::format("{} states, {} transitions and {} deadlocks, but it has {}, {} and {}",
                          census.states, census.transitions, census.deadlocks, space.size(),
                          transitions, stops));
    }
    const bool warns = std::ranges::any_of(run.remarks, [](const RemarkResult& remark) {
      return remark.diagnostic.message == deadlock_remark({}).diagnostic.message;
    });
    require(warns == (stops > 0 && space.traits.warn_of_stops), "a wrong warning of a deadlock");
    ++tally_["counts"];
  }

  /// The reference has no findings, but the language's own tests vouch for those of a listing.
  void audit_findings(const RunResult& run) {
    const std::vector<FindingResult>& listed = by_explicit().findings;
    for (const FindingResult& finding : run.findings) {
      const bool is_sure = std::ranges::none_of(
          finding.answers, [](const auto& answer) { return answer.second == Truth::Unknown; });
      require(!is_sure || std::ranges::count(listed, finding.text, &FindingResult::text) > 0,
              "a wrong finding", finding.text);
    }
  }

  void audit_saved_form(const Report& report) const {
    const Report saved = read_saved_report(Source("saved.json", to_json(report)));
    require(count_misfits(replay(*sample_.load(), saved)) == 0, "saved evidence does not replay");
  }

  const Sample& sample_;
  Reference& reference_;
  const Trial& trial_;
  Tally& tally_;
  std::string about_;
  bool is_cut_off_ = false;
  std::optional<Report> by_explicit_;
};

}  // namespace

std::optional<Flaw> audit(const Sample& sample, Reference& reference, const Trial& trial,
                          Tally& tally) {
  try {
    Audit(sample, reference, trial, tally).run();
  } catch (const Flaw& flaw) {
    return flaw;
  }
  return std::nullopt;
}

}  // namespace doxa::soak
