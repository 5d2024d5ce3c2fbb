// What was not explored is one sink. Solving with it counted once against and once for the goal
// gives bounds that hold whatever lies there.

#include "doxa/engine/prob/measuring.hpp"

#include "doxa/base/random.hpp"
#include "doxa/base/rounding.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/search/summary.hpp"
#include "doxa/engine/prob/solving/enclosure.hpp"
#include "doxa/engine/prob/solving/solvers.hpp"
#include "doxa/engine/prob/strategy.hpp"

namespace doxa::prob_engine {
namespace {

/// As a precision: solve in rationals.
constexpr double exactly = 0;
constexpr double refined_precision = 1e-11;
/// This share of a value nearly always settles its significant digits.
constexpr double share_for_digits = 1e-9;

bool meets_fairness(std::span<const StateId> states, const std::vector<StateSet>& fairness) {
  return std::ranges::all_of(fairness, [&](const StateSet& condition) {
    return std::ranges::any_of(states, [&](StateId state) { return condition[state]; });
  });
}

/// One extremum of one measure.
class Optimisation {
 public:
  Optimisation(const Measure& measure, bool maximise, bool is_avoided, const Product& product,
               const Components& components, const Context& context)
      : measure_(measure),
        objective_{maximise != is_avoided, measure.quantity == Measure::Quantity::Cost},
        is_avoided_(is_avoided),
        product_(product),
        components_(components),
        context_(context),
        budget_(context.task.budget) {
    // A query takes the extreme initial state, and a bound must hold in the worst.
    using enum Measure::Relation;
    takes_greatest_start_ = measure.relation == Query
                                ? maximise
                                : measure.relation == Less || measure.relation == AtMost;
  }

  /// Fairness binds only a policy that would gain by putting the goal off.
  bool is_bound_by_fairness() const {
    return !context_.fairness.empty() && !measure_.steps &&
           objective_.maximise == objective_.is_cost;
  }

  Enclosure enclose(double precision) const {
    return combine([&](const Objective& objective) {
      return solve(product_.mdp, components_, objective, precision, nullptr);
    });
  }

  /// A best policy. The chain that it induces is solved too, and must have the value `claimed`.
  Policy best_policy_for(const Enclosure& claimed, double precision) const {
    Objective cautious = objective_;
    cautious.open_is_goal = objective_.maximise == objective_.is_cost;
    for (const double attempt : {precision, exactly}) {
      Policy policy;
      solve(product_.mdp, components_, cautious, attempt, &policy);
      const Mdp chain = induced_chain(product_.mdp, policy);
      const Components chain_components(chain, budget_);
      const Enclosure achieved = combine([&](const Objective& objective) {
        return solve(chain, chain_components, objective, attempt, nullptr);
      });
      if (achieved.overlaps(claimed)) {
        return policy;
      }
    }
    throw InternalError("the best strategy does not give the best value");
  }

 private:
  using AtStarts = std::vector<Enclosure>;

  template <typename Solve>
  Enclosure combine(Solve solve_for) const {
    Objective objective = objective_;
    objective.open_is_goal = objective.is_cost;
    AtStarts starts = solve_for(objective);
    if (product_.has_open) {
      objective.open_is_goal = !objective.is_cost;
      const AtStarts greater = solve_for(objective);
      for (std::size_t i = 0; i < starts.size(); ++i) {
        starts[i].upper = greater[i].upper;
      }
    }
    std::optional<Enclosure> whole;
    for (const Enclosure& start : ways_to_start(starts)) {
      const Enclosure value = is_avoided_ ? start.complement() : start;
      whole = whole.value_or(value);
      keep_best(whole->lower, value.lower, takes_greatest_start_);
      keep_best(whole->upper, value.upper, takes_greatest_start_);
    }
    return *whole;
  }

  /// Where chance picks among initial states, their mean stands for them.
  AtStarts ways_to_start(const AtStarts& starts) const {
    const std::optional<Mdp>& opening = context_.explored.opening;
    if (!opening) {
      return starts;
    }
    if (opening->choices(0).empty()) {
      return {starts.back()};  // That of the initial states which are missing.
    }
    const std::vector<Exact> lower = transformed(starts, &Enclosure::lower);
    const std::vector<Exact> upper = transformed(starts, &Enclosure::upper);
    AtStarts ways;
    for (const ChoiceId choice : opening->choices(0)) {
      if (!opening->distribution(choice).weights.empty()) {
        ways.push_back({value_of(*opening, choice, lower.data(), false),
                        value_of(*opening, choice, upper.data(), false)});
        continue;
      }
      for (const StateId state : opening->outcomes(choice)) {
        ways.push_back(starts[state]);
      }
    }
    return ways;
  }

  AtStarts solve(const Mdp& mdp, const Components& components, const Objective& objective,
                 double precision, Policy* policy) const {
    if (measure_.steps && !product_.steps) {
      const auto same = [](StateId state) { return state; };
      return precision == exactly
                 ? at_starts(solve_bounded<Exact>(mdp, objective, *measure_.steps, budget_), same)
                 : at_starts(solve_bounded<Interval>(mdp, objective, *measure_.steps, budget_),
                             same);
    }
    const Equations equations(mdp, components, objective, may_stay(), budget_);
    const auto finish = [&](const auto& values) {
      if (policy != nullptr) {
        *policy = equations.lift(best_policy(equations.mdp(), values, objective, budget_));
      }
      return at_starts(values, [&](StateId state) { return equations.merged_state(state); });
    };
    return precision == exactly ? finish(solve_exactly(equations, budget_))
                                : finish(solve_within(equations, precision, budget_));
  }

  Equations::MayStay may_stay() const {
    if (!is_bound_by_fairness()) {
      return {};
    }
    return [this](std::span<const StateId> pairs) {
      std::vector<StateId> states =
          transformed(pairs, [&](const StateId pair) { return product_.pairs[pair].state; });
      return meets_fairness(states, context_.fairness);
    };
  }

  template <typename Values, typename Place>
  AtStarts at_starts(const Values& values, Place place) const {
    return transformed(product_.starts,
                       [&](StateId start) { return Enclosure::of(values[place(start)]); });
  }

  const Measure& measure_;
  Objective objective_;
  bool is_avoided_;
  bool takes_greatest_start_;
  const Product& product_;
  const Components& components_;
  const Context& context_;
  Budget& budget_;
};

Verdict verdict_on(const Measure& measure, const Enclosure& value, double precision) {
  if (measure.relation != Measure::Relation::Query) {
    return value.compare(measure.relation, measure.threshold);
  }
  return value.is_within(precision) ? Verdict::Holds : Verdict::Unknown;
}

/// Whoever asks for less than the usual precision does not want to wait for the digits.
bool wants_digits(const Measure& measure, const EngineOptions& options) {
  return measure.relation == Measure::Relation::Query &&
         options.precision <= EngineOptions().precision;
}

/// The precision that may tell how the value is rounded; nothing if none is needed. Only fractions
/// can tell 0 and 1 from their neighbours. Any other tie is left to show as one more digit.
std::optional<double> precision_for_digits(const Quantity& value, double tried) {
  if (tried == exactly || nearest_decimal(value.lower, value.upper)) {
    return std::nullopt;
  }
  const double finer = std::max(value.lower * share_for_digits, refined_precision / 1000);
  if (finer < tried / 2) {
    return finer;
  }
  return nearest_decimal(value.lower, value.upper, significant_digits + 1) ? std::nullopt
                                                                           : std::optional(exactly);
}

/// Solves ever more finely until the measure is answered, and keeps the best so far in `answer`.
void refine(const Measure& measure, std::span<const Optimisation> extrema, const Product& product,
            const Context& context, Answer& answer, std::optional<Enclosure>& value) {
  const EngineOptions& options = context.task.options;
  const bool is_query = measure.relation == Measure::Relation::Query;
  const bool seeks_digits = wants_digits(measure, options);
  const double first = std::min(options.precision / 2, seeks_digits ? share_for_digits : 1);
  for (double precision = options.exact ? exactly : first;;) {
    value = extrema.front().enclose(precision);
    bool leaves_choices = false;
    if (extrema.size() > 1) {
      const Enclosure greatest = extrema.back().enclose(precision);
      leaves_choices = value->upper < greatest.lower;
      value->upper = greatest.upper;
    }
    answer.quantity = value->quantity(options.exact);
    if (leaves_choices) {
      answer.reason = {Reason::Kind::DependsOnChoices};
      return;
    }
    answer.verdict = verdict_on(measure, *value, options.precision);
    // Where the width is owed to what was not explored, more digits cannot help.
    const bool is_final =
        precision == exactly || (product.has_open && !value->is_within(4 * precision));
    if (answer.verdict != Verdict::Unknown) {
      const std::optional<double> finer = seeks_digits && !is_final
                                              ? precision_for_digits(*answer.quantity, precision)
                                              : std::nullopt;
      if (!finer) {
        return;
      }
      precision = *finer;
      continue;
    }
    if (is_final) {
      answer.reason = context.why_open();
      return;
    }
    precision = precision > refined_precision && !is_query ? refined_precision : exactly;
  }
}

bool asks_for_some_chance(const Formula& formula) {
  const Formula& path = formula.operand();
  return formula.op() == Op::Measure && formula.measure() == Measure::some_chance() &&
         path.op() == Op::Until && path.operand(0).is_propositional() &&
         path.operand(1).is_propositional();
}

}  // namespace

std::optional<Answer> Measurer::answer_in_one_pass(const Measure& measure) {
  const EngineOptions& options = context_.task.options;
  if (context_.backward_order.empty() || options.exact || options.strategy || measure.steps ||
      measure.quantity == Measure::Quantity::Cost || measure.extremum == Measure::Extremum::Only) {
    return std::nullopt;
  }
  const bool maximise = (measure.extremum == Measure::Extremum::Max) != aim_.is_avoided;
  if (!extremes_) {
    extremes_ =
        solve_acyclic(context_.explored, context_.backward_order, monitor_, context_.task.budget);
  }
  if (!extremes_) {
    return std::nullopt;
  }
  const Enclosure reached = Enclosure::of(maximise ? extremes_->greatest : extremes_->least);
  const Enclosure value = aim_.is_avoided ? reached.complement() : reached;
  const Answer answer{.verdict = verdict_on(measure, value, options.precision),
                      .quantity = value.quantity(false)};
  const bool lacks_digits =
      wants_digits(measure, options) &&
      precision_for_digits(*answer.quantity, refined_precision / 1000).has_value() &&
      !nearest_decimal(answer.quantity->lower, answer.quantity->upper, significant_digits - 1);
  return answer.verdict == Verdict::Unknown || lacks_digits ? std::nullopt : std::optional(answer);
}

Answer Measurer::answer(const Measure& measure) {
  if (std::optional<Answer> quick = answer_in_one_pass(measure)) {
    return std::move(*quick);
  }
  Budget& budget = context_.task.budget;
  const EngineOptions& options = context_.task.options;
  const bool has_one_extremum = measure.extremum != Measure::Extremum::Only;
  const bool wants_strategy = options.strategy && has_one_extremum;

  // A strategy for a bounded measure depends on the steps taken, so its product counts them.
  const Product::Shape shape{.steps = wants_strategy ? measure.steps : std::nullopt};
  if (!product_ || shape.steps || product_->steps) {
    components_.reset();
    product_.emplace(context_.explored, monitor_, shape, budget);
  }
  if (!components_) {
    components_.emplace(product_->mdp, budget);
  }
  if (product_->starts.empty()) {
    return {.verdict = Verdict::Holds, .vacuity = Vacuity{Vacuity::Kind::NoInitialState}};
  }

  std::vector<Optimisation> extrema;
  for (const Measure::Extremum extremum : {Measure::Extremum::Min, Measure::Extremum::Max}) {
    if (measure.extremum == extremum || !has_one_extremum) {
      const Optimisation& added =
          extrema.emplace_back(measure, extremum == Measure::Extremum::Max, aim_.is_avoided,
                               *product_, *components_, context_);
      if (added.is_bound_by_fairness() && measure.quantity == Measure::Quantity::Cost) {
        return {.reason = {Reason::Kind::Unsupported,
                           "the greatest cost is not computed under fairness"}};
      }
    }
  }

  Answer answer;
  std::optional<Enclosure> value;
  const StopReason stop = explicit_engine::until_stopped([&] {
    refine(measure, extrema, *product_, context_, answer, value);
    if (!wants_strategy || answer.verdict == Verdict::Unknown) {
      return;
    }
    if (value->upper.is_infinite || !context_.fairness.empty()) {
      answer.reason = {Reason::Kind::NoStrategy,
                       value->upper.is_infinite ? "for an infinite cost" : "under fairness"};
      return;
    }
    const Policy policy =
        extrema.front().best_policy_for(*value, options.exact ? exactly : options.precision / 2);
    answer.evidence =
        strategy_evidence(*product_, policy, context_.explored, context_.explorer, budget);
  });
  if (const Reason limit = Reason::limit(stop, budget)) {
    const auto loss =
        wants_strategy ? Reason::Kind::StrategyCutShort : Reason::Kind::DigitsCutShort;
    answer.reason = answer.verdict == Verdict::Unknown ? limit : Reason{loss, {}, {limit}};
  }
  return answer;
}

bool can_always_be_fair(const Context& context) {
  const Mdp& mdp = context.explored.mdp();
  const EndComponents ends(mdp, StateSet(mdp.choice_count(), true), context.task.budget);
  const auto can_leave = [&](StateId state) {
    return std::ranges::any_of(mdp.choices(state),
                               [&](ChoiceId choice) { return !ends.inner_choices[choice]; });
  };
  return std::ranges::all_of(ends.members, [&](const std::vector<StateId>& members) {
    return meets_fairness(members, context.fairness) || std::ranges::any_of(members, can_leave);
  });
}

bool is_witnessed(const Formula& formula, const Context& context) {
  const Task& task = context.task;
  const ExploredMdp& explored = context.explored;
  const bool has_one_start = explored.has_all_initial_states && explored.initial_count == 1;
  // Whoever asks for a fraction or a strategy wants more than the verdict.
  if (!asks_for_some_chance(formula) || !has_one_start || !task.fairness.empty() ||
      task.options.exact || task.options.strategy) {
    return false;
  }
  const auto holds = [&](std::size_t side, StateId state) {
    return evaluate(formula.operand().operand(side), context.explorer.store()[state],
                    context.explorer.stepper()) == Truth::True;
  };
  // A step costs far more here than a state does in solving, so there are few.
  const std::size_t effort = 1024 + (explored.compact.size() / 128);
  Random random(0, 0);
  StateId state = 0;
  for (std::size_t step = 0; step < effort; ++step) {
    if (holds(1, state)) {
      return true;
    }
    const std::span<const StateId> next = explored.compact.successors(state);
    const bool goes_on = !next.empty() && !explored.stops[state] && holds(0, state);
    state = goes_on ? next[random.below(next.size())] : 0;
  }
  return false;
}

}  // namespace doxa::prob_engine
