// The reachable classes of states are always explored to the end, since that is what decides
// boundedness. Properties are tried on the way with little effort, and afterwards with ever more.

#include "doxa/engine/first_order/engine.hpp"

#include <algorithm>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/search/summary.hpp"
#include "doxa/engine/first_order/scene_explainer.hpp"
#include "doxa/logic/normal_form.hpp"

namespace doxa::first_order_engine {
namespace {

using explicit_engine::until_stopped;

constexpr std::size_t least_effort = 1024;
constexpr std::size_t effort_growth = 8;

bool is_outside_logic(const Formula& formula) {
  return formula.contains(Op::CommonKnows) || formula.contains(Op::Obliged) ||
         formula.contains(Op::CanForce) || formula.contains(Op::Measure);
}

/// Spells out "everyone knows" as K for each.
Formula with_single_knowers(const Formula& formula) {
  if (!formula.contains(Op::EveryoneKnows)) {
    return formula;
  }
  std::vector<Formula> parts = transformed(formula.operands(), with_single_knowers);
  if (formula.op() != Op::EveryoneKnows) {
    return formula.with_operands(std::move(parts));
  }
  return conjunction(transformed(formula.agents(), [&](AgentId agent) {
    return Formula::make(Op::Knows, parts, "a member of " + formula.label(), {agent});
  }));
}

/// "Each of the formula's leading universal quantifiers has something to range over."
Formula has_subjects(const Formula& formula) {
  return formula.op() == Op::ForEvery
             ? Formula::make(Op::ForSome, {has_subjects(formula.operand())}, formula.label(),
                             formula.agents())
             : Formula::constant(true);
}

/// A closed formula that must hold in the initial states, or in all reachable ones. The latter is
/// what an outermost AG asks, and needs no steps.
struct Obligation {
  Formula formula;
  bool everywhere = false;
};

std::vector<Obligation> obligations_of(const Formula& formula) {
  std::vector<Obligation> obligations;
  for (const Formula& conjunct : conjuncts_of(with_single_knowers(formula))) {
    if (conjunct.op() == Op::AG) {
      obligations.push_back({conjunct.operand(), true});
    } else if (conjunct.op() == Op::Not && conjunct.operand().op() == Op::EF) {
      obligations.push_back({negation(conjunct.operand().operand()), true});
    } else {
      obligations.push_back({conjunct, false});
    }
  }
  return obligations;
}

class OpenChecker : private VacuityProbe {
 public:
  OpenChecker(const Task& task, const RelationalSpace& space)
      : task_(task),
        context_(space, task),
        explorer_(context_.explorer()),
        labeller_(context_, transformed(task.fairness, with_single_knowers)) {
    const bool bad_fairness = std::ranges::any_of(task.fairness, is_outside_logic);
    for (std::size_t index = 0; index < task.properties.size(); ++index) {
      const Formula& formula = task.properties[index].formula;
      if (bad_fairness || is_outside_logic(formula)) {
        task.observer.answer(index, {.reason = {Reason::Kind::Unsupported,
                                                "in an open system, common knowledge, obligation, "
                                                "strategies and probabilities are not checked"}});
      } else {
        questions_.push_back({index, obligations_of(formula)});
      }
    }
  }

  void run() {
    const StopReason stop = until_stopped([&] { explore(); });
    const StopReason last_stop = until_stopped([&] { conclude(); });
    const Reason gaps = explicit_engine::explain_gaps(
        explorer_, stop == StopReason::None ? last_stop : stop, task_.budget);
    for (const Question& question : questions_) {
      if (!question.answered) {
        const Reason limit = Reason::limit(question.limit, task_.budget);
        task_.observer.answer(question.index, {.reason = limit ? limit : gaps});
      }
    }
    report_exploration(stop);
    if (explorer_.is_complete()) {
      task_.observer.remark({context_.space().boundedness_note()});
    }
  }

 private:
  struct Question {
    std::size_t index = 0;
    std::vector<Obligation> obligations;
    bool answered = false;
    StopReason limit = StopReason::None;  ///< What ended the last try.
  };

  struct Evaluation {
    Truth value = Truth::True;
    StateId state = explicit_engine::no_state;  ///< The first that exists and has that value.
  };

  void explore() {
    // A step between scenes costs more than one between states, so it gets a small share.
    constexpr std::size_t share = 256;
    for (std::uint64_t next_look = 0; !explorer_.finished();) {
      explorer_.advance();
      task_.observer.progress(Progress::listing(explorer_.store().size()));
      const std::uint64_t work = explorer_.transitions() + explorer_.store().size();
      if (work >= next_look && !explorer_.finished()) {
        look(least_effort + explorer_.transitions() / share);
        next_look = effort_growth * work;
      }
    }
  }

  /// Gives the paths in remarks concrete names, and keeps back a count that is not one.
  void report_exploration(StopReason stop) {
    for (Remark& remark : explicit_engine::remarks_of(explorer_)) {
      if (remark.path) {
        const auto class_of = [](const State& state) { return state.front(); };
        remark.path = path_of(context_.concrete_run(transformed(remark.path->states, class_of)));
      }
      task_.observer.remark(std::move(remark));
    }
    Census census = explicit_engine::census_of(explorer_, stop, task_.budget);
    if (!context_.counts_steps()) {
      census.transitions.clear();
    }
    task_.observer.census(std::move(census));
  }

  void conclude() {
    for (std::size_t effort = least_effort; look(effort);) {
      task_.observer.progress({"checking", explorer_.store().size()});
      effort *= effort_growth;
    }
  }

  /// Returns whether more effort might answer a further question.
  bool look(std::size_t effort) {
    bool fell_short = false;
    for (Question& question : questions_) {
      if (!question.answered && !task_.observer.is_settled(question.index)) {
        context_.set_effort(effort);
        const StopReason stop = until_stopped([&] { try_to_answer(question); });
        if (stop == StopReason::Time || stop == StopReason::Interrupt) {
          throw Stopped(stop);
        }
        // A graph that is too large for one question leaves the others their chance.
        question.limit = stop;
        fell_short =
            fell_short || (!question.answered && stop == StopReason::None && context_.fell_short());
      }
    }
    return fell_short;
  }

  Evaluation evaluate_obligation(const Obligation& obligation, SceneLabeller& labeller) {
    const std::size_t wanted =
        obligation.everywhere ? explorer_.store().size() : explorer_.initial_count();
    const bool is_cheap = task_.fairness.empty() && obligation.formula.is_first_order();
    const std::vector<Scene> scenes = first_scenes(is_cheap ? wanted : context_.afford(wanted));
    const SceneLabeller::Truths values = labeller.label(obligation.formula, scenes);
    const SceneLabeller::Truths exists = labeller.existence(scenes);
    const bool sees_all = scenes.size() == wanted &&
                          (obligation.everywhere ? explorer_.is_complete()
                                                 : explorer_.graph().has_all_initial_states);
    Evaluation evaluation{sees_all ? Truth::True : Truth::Unknown};
    for (StateId state = 0; state < scenes.size(); ++state) {
      if (exists[state] == Truth::True && values[state] == Truth::False) {
        return {Truth::False, state};
      }
      if (exists[state] != Truth::False && values[state] != Truth::True) {
        evaluation.value = Truth::Unknown;
      } else if (exists[state] == Truth::True) {
        evaluation.state = std::min(evaluation.state, state);
      }
    }
    return evaluation;
  }

  void try_to_answer(Question& question) {
    std::optional<std::pair<Formula, Evaluation>> refutation;
    std::vector<Formula> initial_claims;
    StateId start = explicit_engine::no_state;
    bool holds = true;
    for (const Obligation& obligation : question.obligations) {
      const Evaluation evaluation = evaluate_obligation(obligation, labeller_);
      holds = holds && evaluation.value == Truth::True;
      if (evaluation.value == Truth::False &&
          (!refutation || evaluation.state < refutation->second.state)) {
        refutation = {obligation.formula, evaluation};
      }
      if (!obligation.everywhere) {
        initial_claims.push_back(obligation.formula);
        start = evaluation.state;
      }
    }
    if (refutation) {
      give(question, {Verdict::Violated}, refutation->first, refutation->second.state);
    } else if (const VacuityFinding vacuity = holds ? vacuity_of(question) : VacuityFinding{false};
               vacuity.is_sure) {
      give(question,
           {.verdict = Verdict::Holds,
            .vacuity = vacuity.cause,
            .idle_triggers = idle_triggers_of(question)},
           conjunction(initial_claims), start);
    }
  }

  std::vector<std::size_t> idle_triggers_of(const Question& question) {
    const std::vector<Formula>& triggers = task_.properties[question.index].triggers;
    std::vector<std::size_t> idle;
    for (std::size_t i = 0; i < triggers.size() && explorer_.is_complete(); ++i) {
      bool is_reached = false;
      for (StateId state = 0; state < explorer_.store().size() && !is_reached; ++state) {
        is_reached = labeller_.label(triggers[i], {*explorer_.store()[state]}) != Truth::False;
      }
      if (!is_reached) {
        idle.push_back(i);
      }
    }
    return idle;
  }

  void give(Question& question, Answer answer, const Formula& shown, StateId state) {
    const StopReason stop = until_stopped([&] {
      if (state != explicit_engine::no_state) {
        answer.evidence =
            explain_state(shown, answer.verdict == Verdict::Holds, state, labeller_, context_);
      }
    });
    if (stop != StopReason::None) {
      answer.reason = {Reason::Kind::NoEvidence, {}, {Reason::limit(stop, task_.budget)}};
    }
    question.answered = true;
    task_.observer.answer(question.index, std::move(answer));
  }

  std::vector<Scene> first_scenes(std::size_t count) const {
    std::vector<Scene> scenes(count);
    for (StateId state = 0; state < count; ++state) {
      scenes[state].state = *explorer_.store()[state];
    }
    return scenes;
  }

  /// Whether the formula is true in some initial state, fair or not.
  Truth is_ever_initially(const Formula& formula) {
    const SceneLabeller::Truths values =
        labeller_.label(formula, first_scenes(explorer_.initial_count()));
    if (contains(values, Truth::True)) {
      return Truth::True;
    }
    return contains(values, Truth::Unknown) ? Truth::Unknown : Truth::False;
  }

  VacuityFinding vacuity_of(const Question& question) {
    const std::vector<Formula> conjuncts = conjuncts_of(task_.properties[question.index].formula);
    for (const Formula& conjunct : conjuncts) {
      if (has_initial_state() && conjunct.op() == Op::ForEvery &&
          is_ever_initially(has_subjects(conjunct)) == Truth::False) {
        return {.cause = Vacuity{Vacuity::Kind::NobodyAtStart}};
      }
    }
    return find_vacuity(conjuncts, *this);
  }

  bool has_initial_state() override { return explorer_.initial_count() > 0; }
  bool is_fair() override { return !task_.fairness.empty(); }
  Truth has_endless_run() override { return is_ever_initially(endless_formula()); }
  bool may_drop_states() override {
    const std::size_t all = explorer_.store().size();
    const SceneLabeller::Truths exists = labeller_.existence(first_scenes(context_.afford(all)));
    return !explorer_.is_complete() ||
           static_cast<std::size_t>(std::ranges::count(exists, Truth::True)) < all;
  }
  bool has_stops() override { return context_.has_met_stop(); }
  Truth strict_value(const Formula& formula, bool idles) override {
    SceneLabeller strict(labeller_, idles);
    Truth value = Truth::True;
    for (const Obligation& obligation : obligations_of(formula)) {
      const Truth part = evaluate_obligation(obligation, strict).value;
      value = combine(value, part, Truth::False);
    }
    return value;
  }

  const Task& task_;
  Context context_;
  explicit_engine::Explorer& explorer_;
  SceneLabeller labeller_;
  std::vector<Question> questions_;
};

void check_open_system(const Task& task) {
  const RelationalSpace* space = relational_view(task.model.space());
  if (space == nullptr) {
    throw InputError(Diag::Unsupported, {}, "the engine first-order checks only open systems",
                     "leave out --engine");
  }
  OpenChecker(task, *space).run();
}

}  // namespace

std::vector<Engine> engines() {
  return {{.name = "first-order",
           .check = check_open_system,
           .explore =
               [](const Task& task) {
                 check_open_system({task.model, {}, {}, task.options, task.budget, task.observer});
               },
           .claims = [](const Model& model,
                        const Formula&) { return relational_view(model.space()) != nullptr; }}};
}

}  // namespace doxa::first_order_engine
