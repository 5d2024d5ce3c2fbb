#include "doxa/driver/cross_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "doxa/base/words.hpp"
#include "doxa/driver/tabulation.hpp"
#include "doxa/evidence/data/report.hpp"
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

/// A second opinion on the properties that one engine decided.
class SecondOpinion {
 public:
  SecondOpinion(const Job& first, const Portfolio& portfolio, const std::string& first_engine)
      : first_(first), portfolio_(portfolio), first_engine_(first_engine) {
    for (std::size_t i = 0; i < board_.entries.size(); ++i) {
      if (first.board.entries[i].engine == first_engine && first.board.is_decided(i)) {
        wanted_.push_back(i);
      }
    }
  }

  /// Adds the name of each property that stays unconfirmed, under the reason.
  void obtain(std::map<std::string, std::vector<std::string>>& unconfirmed) {
    if (portfolio_.is_symbolic(first_engine_) ||
        (subject_.model->system() != nullptr && first_engine_ != "prob")) {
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
      const Answer& answer = board_.entries[i].answer;
      if (answer.verdict != Verdict::Unknown) {
        confirm(i);
      } else {
        unconfirmed[why_open(answer)].push_back(fmt::format("'{}'", subject_.properties[i].name));
      }
    }
  }

 private:
  void ask(const Portfolio& portfolio, const Subject& subject,
           const std::vector<std::size_t>& properties) {
    Job job = first_.about(subject, subject.properties, budget_, board_);
    job.properties = properties;
    job.options = options_;
    job.options.strategy = false;
    portfolio.run(job);
  }

  void ask_other_engines(const Subject& subject) {
    options_.bound.reset();
    ask(portfolio_.independent_of(first_engine_), subject, wanted_);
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
                      : summary_of(Reason::limit(stopped.reason(), table_budget));
    } catch (const std::bad_alloc&) {
      obstacle_ = summary_of(Reason{Reason::Kind::OutOfMemory});
    }
  }

  void solve_in_other_arithmetic() {
    bool& exact = options_.exact;
    exact = !exact;
    manner_ = exact ? " with fractions" : " with intervals";
    std::vector<std::size_t> numeric = wanted_;
    std::erase_if(
        numeric, [&](std::size_t i) { return subject_.properties[i].formula.op() != Op::Measure; });
    if (!numeric.empty()) {
      ask(portfolio_.naming(first_engine_), subject_, numeric);
    }
  }

  void search_with_other_names() {
    bool& reduce = options_.reduce;
    reduce = !reduce;
    manner_ = reduce ? " with classes of states" : " with concrete names";
    counts_alike_ = false;
    ask(portfolio_.naming(first_engine_), subject_, wanted_);
  }

  std::string why_open(const Answer& answer) {
    if (first_.budget.limits().seconds > 0 && budget_.poll() == StopReason::Time) {
      return summary_of(Reason::limit(StopReason::Time, first_.budget));
    }
    return answer.reason ? summary_of(answer.reason) : obstacle_;
  }

  [[noreturn]] void disagree(const std::string& subject, const std::string& first,
                             const std::string& second) const {
    const std::string label = in_brackets(subject_.model->label());
    throw InternalError(
        fmt::format("the cross-check failed on {}{}: {}, but {}", subject, label, first, second));
  }

  void confirm(std::size_t index) const {
    Answers::Entry& result = first_.board.entries[index];
    const Answers::Entry& entry = board_.entries[index];
    const std::string second = entry.engine + manner_;
    const std::string name = fmt::format("'{}'", subject_.properties[index].name);
    // A vacuity that a strict reading showed is no engine's answer, so only truth is compared then.
    const bool is_engines_own = subject_.properties[index].strict_readings.empty();
    const Verdict verdict = entry.verdict();
    if (is_engines_own ? verdict != result.verdict()
                       : truth_of(verdict) != truth_of(result.verdict())) {
      disagree(name, fmt::format("{} says {}", first_engine_, to_string(result.verdict())),
               fmt::format("{} says {}", second, to_string(verdict)));
    }
    const std::optional<Quantity>& quantity = entry.answer.quantity;
    if (result.answer.quantity && quantity && !are_compatible(*result.answer.quantity, *quantity)) {
      disagree(name, fmt::format("{} says {}", first_engine_, result.answer.quantity->value),
               fmt::format("{} says {}", second, quantity->value));
    }
    result.confirmed_by = second;
  }

  void compare_counts() const {
    if (counts_alike_ && board_.is_counted() && first_.board.census &&
        first_.board.census->complete && first_.board.census->states != board_.census->states) {
      disagree("the number of states",
               fmt::format("{} counts {}", first_.board.census_engine, first_.board.census->states),
               fmt::format("{} counts {}", board_.census_engine + manner_, board_.census->states));
    }
  }

  const Job& first_;
  const Portfolio& portfolio_;
  const std::string& first_engine_;
  const Subject& subject_ = first_.subject;
  EngineOptions options_ = first_.options;
  Budget budget_{second_opinion_limits(first_.budget)};
  Scoreboard board_{subject_.properties.size()};
  std::vector<std::size_t> wanted_;
  std::string manner_;  ///< Follows the second engine's name.
  std::string obstacle_ = "only one engine can decide it";
  bool counts_alike_ = true;
};

}  // namespace

void cross_check(const Job& job, const Portfolio& portfolio) {
  std::vector<std::string> first_engines;
  for (const Answers::Entry& entry : job.board.entries) {
    add_once(first_engines, entry.answer.verdict == Verdict::Unknown ? "" : entry.engine);
  }
  std::map<std::string, std::vector<std::string>> unconfirmed;
  for (const std::string& engine : first_engines) {
    SecondOpinion(job, portfolio, engine).obtain(unconfirmed);
  }
  const std::string label = in_brackets(job.subject.model->label());
  for (const auto& [reason, names] : unconfirmed) {
    job.board.warnings.push_back(
        {Diag::Unconfirmed, Severity::Warning,
         fmt::format("{}{} could not be cross-checked: {}", listed(names), label, reason),
         "the verdict rests on one engine; a smaller instance, or a longer --timeout, may let a "
         "second one finish"});
  }
}

}  // namespace doxa
