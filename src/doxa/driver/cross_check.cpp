#include "doxa/driver/cross_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "doxa/base/words.hpp"
#include "doxa/driver/portfolio.hpp"
#include "doxa/driver/tabulation.hpp"
#include "doxa/model/relational.hpp"

namespace doxa {
namespace {

// A second engine may be hopeless where the first was quick, so without --timeout it gets a limit.
constexpr double least_second_opinion_seconds = 30;
constexpr double second_opinion_patience = 20;
constexpr std::uint64_t most_states_in_table = 200'000;
/// An exact value is rounded to a double, which may put it just outside a tight interval.
constexpr double rounding_allowance = 1e-12;

Limits second_opinion_limits(const Budget& budget) {
  Limits limits = budget.limits();
  const double spent = budget.elapsed_seconds();
  limits.seconds = limits.seconds > 0 ? std::max(limits.seconds - spent, 1e-3)
                                      : std::max(least_second_opinion_seconds,
                                                 std::ceil(second_opinion_patience * spent));
  return limits;
}

bool are_compatible(const Quantity& one, const Quantity& other) {
  const double lower = std::max(one.lower, other.lower);
  const double upper = std::min(one.upper, other.upper);
  return lower <= upper + rounding_allowance * std::max(1.0, std::abs(upper));
}

/// Engines of one family share most of their code, so one cannot vouch for another.
std::string_view family_of(std::string_view engine) {
  if (engine == "bmc-bdd") {
    return "bdd";
  }
  if (engine == "distributed") {
    return "explicit";
  }
  return engine == "ic3" ? "bmc-sat" : engine;
}

/// A second opinion on the properties that one engine decided.
class SecondOpinion {
 public:
  SecondOpinion(const Subject& subject, const CheckOptions& options, const Budget& first_budget,
                RunResult& run, const std::string& first_engine)
      : subject_(subject),
        options_(options),
        first_budget_(first_budget),
        run_(run),
        first_engine_(first_engine),
        board_(run.results.size()) {
    for (std::size_t i = 0; i < run.results.size(); ++i) {
      if (run.results[i].engine == first_engine && run.results[i].verdict != Verdict::Unknown) {
        wanted_.push_back(i);
      }
    }
  }

  /// Adds the name of each property that stays unconfirmed, under the reason.
  void obtain(std::map<std::string, std::vector<std::string>>& unconfirmed) {
    const bool was_symbolic =
        family_of(first_engine_) == "bdd" || family_of(first_engine_) == "bmc-sat";
    if (was_symbolic || (subject_.model->system() != nullptr && first_engine_ != "prob")) {
      ask_other_engines(subject_);
    } else if (first_engine_ == "prob") {
      solve_in_other_arithmetic();
    } else if (relational_view(subject_.model->space()) != nullptr) {
      search_with_other_names();
    } else {
      ask_of_a_table();
    }
    compare_counts();
    for (const std::size_t i : wanted_) {
      const Answer& answer = board_.entries()[i].answer;
      if (answer.verdict != Verdict::Unknown) {
        confirm(i);
      } else {
        unconfirmed[why_open(answer)].push_back(fmt::format("'{}'", run_.results[i].name));
      }
    }
  }

 private:
  void ask(const Subject& subject, const std::vector<std::size_t>& properties) {
    run_engines(
        {Job::Goal::Check, subject, subject.properties, properties, options_, budget_, board_});
  }

  void ask_other_engines(const Subject& subject) {
    std::vector<Engine> others;
    for (const Engine& engine : options_.engines) {
      if (family_of(engine.name) != family_of(first_engine_) && engine.claims == nullptr) {
        others.push_back(engine);
      }
    }
    options_.engines = others;
    options_.engine = "auto";
    options_.engine_options.bound.reset();
    ask(subject, wanted_);
    options_.engines = {};
  }

  void ask_of_a_table() {
    manner_ = " on the state graph";
    Limits limits = budget_.limits();
    limits.states =
        std::min(limits.states > 0 ? limits.states : most_states_in_table, most_states_in_table);
    Budget table_budget(limits);
    try {
      if (const std::optional<Subject> table = tabulate(subject_, table_budget)) {
        ask_other_engines(*table);
      } else {
        obstacle_ = "a second engine needs the whole state graph, without a fault or a cutoff";
      }
    } catch (const Stopped& stopped) {
      obstacle_ = stopped.reason() == StopReason::States
                      ? "the state graph is too large to hand to a second engine"
                      : table_budget.explain(stopped.reason());
    } catch (const std::bad_alloc&) {
      obstacle_ = Budget().explain(StopReason::Memory);
    }
  }

  void solve_in_other_arithmetic() {
    bool& exact = options_.engine_options.exact;
    exact = !exact;
    manner_ = exact ? " with fractions" : " with intervals";
    options_.engine = first_engine_;
    options_.engine_options.strategy = false;
    std::vector<std::size_t> numeric = wanted_;
    std::erase_if(
        numeric, [&](std::size_t i) { return subject_.properties[i].formula.op() != Op::Measure; });
    if (!numeric.empty()) {
      ask(subject_, numeric);
    }
  }

  void search_with_other_names() {
    bool& reduce = options_.engine_options.reduce;
    reduce = !reduce;
    manner_ = reduce ? " with classes of states" : " with concrete names";
    counts_alike_ = false;
    options_.engine = first_engine_;
    ask(subject_, wanted_);
  }

  std::string why_open(const Answer& answer) {
    if (first_budget_.limits().seconds > 0 && budget_.poll() == StopReason::Time) {
      return first_budget_.explain(StopReason::Time);
    }
    return answer.reason.empty() ? obstacle_ : answer.reason;
  }

  [[noreturn]] void disagree(const std::string& subject, const std::string& first,
                             const std::string& second) const {
    const std::string label = run_.label.empty() ? "" : fmt::format(" ({})", run_.label);
    throw InternalError(
        fmt::format("the cross-check failed on {}{}: {}, but {}", subject, label, first, second));
  }

  void confirm(std::size_t index) const {
    PropertyResult& result = run_.results[index];
    const Scoreboard::Entry& entry = board_.entries()[index];
    const std::string second = entry.engine + manner_;
    const std::string name = fmt::format("'{}'", result.name);
    // A vacuity that a strict reading showed is no engine's answer, so only truth is compared then.
    const bool is_engines_own = subject_.properties[index].strict_readings.empty();
    const Verdict verdict = entry.answer.vacuity ? Verdict::Vacuous : entry.answer.verdict;
    if (is_engines_own ? verdict != result.verdict
                       : truth_of(verdict) != truth_of(result.verdict)) {
      disagree(name, fmt::format("{} says {}", first_engine_, to_string(result.verdict)),
               fmt::format("{} says {}", second, to_string(verdict)));
    }
    const std::optional<Quantity>& quantity = entry.answer.quantity;
    if (result.quantity && quantity && !are_compatible(*result.quantity, *quantity)) {
      disagree(name, fmt::format("{} says {}", first_engine_, result.quantity->value),
               fmt::format("{} says {}", second, quantity->value));
    }
    result.confirmed_by = second;
  }

  void compare_counts() const {
    if (counts_alike_ && board_.is_counted() && run_.census && run_.census->complete &&
        run_.census->states != board_.census()->states) {
      disagree(
          "the number of states",
          fmt::format("{} counts {}", run_.census_engine, run_.census->states),
          fmt::format("{} counts {}", board_.census_engine() + manner_, board_.census()->states));
    }
  }

  const Subject& subject_;
  CheckOptions options_;
  const Budget& first_budget_;
  RunResult& run_;
  const std::string& first_engine_;
  Budget budget_{second_opinion_limits(first_budget_)};
  Scoreboard board_;
  std::vector<std::size_t> wanted_;
  std::string manner_;  ///< Follows the second engine's name.
  std::string obstacle_ = "only one engine can decide it";
  bool counts_alike_ = true;
};

}  // namespace

void cross_check(const Subject& subject, const CheckOptions& options, Budget& budget,
                 Report& report) {
  RunResult& run = report.runs.back();
  std::vector<std::string> first_engines;
  for (const PropertyResult& result : run.results) {
    if (result.verdict != Verdict::Unknown) {
      add_once(first_engines, result.engine);
    }
  }
  std::map<std::string, std::vector<std::string>> unconfirmed;
  for (const std::string& engine : first_engines) {
    SecondOpinion(subject, options, budget, run, engine).obtain(unconfirmed);
  }
  const std::string label = run.label.empty() ? "" : fmt::format(" ({})", run.label);
  for (const auto& [reason, names] : unconfirmed) {
    report.diagnostics.push_back(
        {Severity::Warning,
         fmt::format("{}{} could not be cross-checked: {}", listed(names), label, reason),
         "the verdict rests on one engine; a smaller instance, or a longer --timeout, may let a "
         "second one finish"});
  }
}

}  // namespace doxa
