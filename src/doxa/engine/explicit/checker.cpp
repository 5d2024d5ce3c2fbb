// All properties share one breadth-first exploration. Invariants are tested on each state as it is
// found, and if there is nothing else, no edge is kept. The other properties are tried on the
// partial graph each time it has grown by a constant factor, which keeps the total work linear,
// and each time a depth-first dive looks for a refuting cycle further out.

#include "doxa/engine/explicit/checker.hpp"

#include <algorithm>
#include <atomic>

#include "doxa/engine/explicit/labelling/explainer.hpp"
#include "doxa/engine/explicit/labelling/truth_table.hpp"
#include "doxa/engine/explicit/labelling/vacuity_probe.hpp"
#include "doxa/engine/explicit/search/depth_first.hpp"
#include "doxa/engine/explicit/search/summary.hpp"
#include "doxa/logic/invariant.hpp"
#include "doxa/logic/normal_form.hpp"
#include "doxa/model/fragment.hpp"

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t least_slice = 512;

/// `found` numbers the states from `begin`.
void lower_to_first(std::atomic<StateId>& least, StateId begin, const StateSet& found) {
  const StateId state = found.none() ? no_state : begin + found.first();
  StateId known = least;
  while (state < known && !least.compare_exchange_weak(known, state)) {
  }
}

struct Question {
  std::size_t index = 0;
  std::optional<Formula> invariant;
  std::vector<Formula> conjuncts;
  StateId undefined_at = no_state;
  bool answered = false;
};

std::vector<Question> questions_of(const Task& task, bool ignores_fairness) {
  const bool stops_repeat = task.model.space().traits().stops_repeat;
  std::vector<Question> questions;
  for (std::size_t index = 0; index < task.properties.size(); ++index) {
    const Formula& formula = task.properties[index].formula;
    if (!accept_or_decline(task, index, "explicit")) {
      continue;
    }
    const std::optional<Formula> invariant =
        ignores_fairness ? invariant_of(formula, stops_repeat) : std::nullopt;
    questions.push_back(
        {index, invariant, invariant ? std::vector<Formula>() : conjuncts_of(formula)});
  }
  return questions;
}

class Checker final : public SpaceCheck {
 public:
  Checker(const Task& task, const StateSpace& space, const Tuning& tuning, Provisos provisos)
      : task_(task),
        tuning_(tuning),
        provisos_(std::move(provisos)),
        questions_(questions_of(task, task.fairness.empty() || provisos_.is_fairness_feasible)),
        explorer_(space, needs_graph() ? Explorer::Keep::Edges : Explorer::Keep::States,
                  task.options.threads, task.budget),
        context_{explorer_, task.fairness, task.budget, tuning.sweep_from, task.options.strategy},
        next_look_(tuning.first_look) {}

  std::optional<Coverage> advance() override {
    bool goes_on = false;
    StopReason stop = until_stopped([&] { goes_on = search_on(); });
    if (goes_on) {
      return std::nullopt;
    }
    // Whoever sets a size to give up at has a better search to come.
    const StopReason last_stop = has_given_up_ ? stop : until_stopped([&] { conclude(); });
    stop = stop == StopReason::None ? last_stop : stop;
    for (Question& question : questions_) {
      give_up(question, stop);
    }
    give_remarks();
    // A reduced space that could not be vetted may lack what its cycles put off.
    if (!provisos_.vet || last_stop == StopReason::None) {
      task_.observer.census(census_of(explorer_, stop, task_.budget));
    }
    if (!explorer_.finished()) {
      return Coverage::Partial;
    }
    return explorer_.is_complete() ? Coverage::Complete : Coverage::Gapped;
  }

  const Explorer& explorer() const override { return explorer_; }

 private:
  bool needs_graph() const {
    return provisos_.vet ||
           std::ranges::any_of(questions_, [](const Question& q) { return !q.invariant; });
  }

  bool search_on() {
    const std::size_t enough = task_.model.space().traits().has_findings
                                   ? tuning_.explored_for_findings
                                   : tuning_.always_explored;
    const std::size_t size = explorer_.store().size();
    if (explorer_.finished()) {
      return false;
    }
    if (size >= next_look_) {
      vet();
      look_at_graph();
      dive(size);
      next_look_ = size * tuning_.growth;
    }
    std::erase_if(questions_, [&](const Question& question) {
      return question.answered || task_.observer.is_settled(question.index);
    });
    if (questions_.empty() && size >= enough) {
      return false;
    }
    if ((tuning_.give_up_at != 0 && size >= tuning_.give_up_at) ||
        (tuning_.give_up_at_transitions != 0 &&
         explorer_.transitions() >= tuning_.give_up_at_transitions)) {
      has_given_up_ = true;
      throw Stopped(StopReason::States);
    }
    // Short pieces while the space is small, so that limits and rivals get their turn.
    explorer_.advance(std::max(least_slice, size / 8));
    test_invariants();
    end_surveys();
    task_.observer.progress(Progress::listing(explorer_.store().size()));
    return true;
  }

  void give_remarks() {
    for (Remark& remark : remarks_of(explorer_)) {
      task_.observer.remark(std::move(remark));
    }
  }

  void vet() {
    if (provisos_.vet) {
      provisos_.vet(explorer_, explorer_.graph());
    }
  }

  void conclude() {
    test_invariants();
    if (explorer_.finished() || !std::ranges::all_of(questions_, &Question::answered)) {
      vet();
    }
    for (Question& question : questions_) {
      if (question.invariant && explorer_.is_complete() && question.undefined_at == no_state) {
        const bool empty = explorer_.store().size() == 0;
        give(question, empty ? Answer{Verdict::Holds, {}, Vacuity{Vacuity::Kind::NoInitialState}}
                             : Answer{.verdict = Verdict::Holds,
                                      .idle_triggers = idle_triggers_of(question)});
      }
    }
    look_at_graph();
  }

  void end_surveys() {
    const auto is_barred = [&](const Occurrence& occurrence) {
      return task_.options.allowed.bars(occurrence.hazard.kind);
    };
    for (Question& question : questions_) {
      if (task_.properties[question.index].is_survey &&
          std::ranges::any_of(explorer_.occurrences(), is_barred)) {
        // The answer may end this engine's process, so what it rests on goes first.
        give_remarks();
        give(question, {Verdict::Holds});
      }
    }
  }

  std::vector<std::size_t> idle_triggers_of(const Question& question) {
    const std::vector<Formula>& triggers = task_.properties[question.index].triggers;
    const StateStore& store = explorer_.store();
    const auto is_reached = [&](const Formula& trigger) {
      constexpr std::size_t stride = 1024;
      for (std::size_t at = 0; at < store.size(); at += stride) {
        const std::size_t end = std::min(at + stride, store.size());
        if (!evaluate_range(trigger, store, at, end, explorer_.stepper()).possible.none()) {
          return true;
        }
      }
      return false;
    };
    std::vector<std::size_t> idle;
    for (std::size_t i = 0; i < triggers.size() && explorer_.is_complete(); ++i) {
      if (!is_reached(triggers[i])) {
        idle.push_back(i);
      }
    }
    return idle;
  }

  void give(Question& question, Answer answer) {
    if (!question.answered) {
      task_.observer.answer(question.index, std::move(answer));
      question.answered = true;  // Not before, since to pass it on can run out of memory.
    }
  }

  void give_up(Question& question, StopReason stop) {
    if (question.answered) {
      return;
    }
    Reason reason = explain_gaps(explorer_, stop, task_.budget);
    if (question.undefined_at != no_state) {
      const Property& property = task_.properties[question.index];
      task_.observer.remark(hazard_remark(atom_fault_of(property), path_to(question.undefined_at)));
      reason = reason ? reason : Reason{Reason::Kind::AtomFault, property.name};
    }
    give(question, {.reason = reason});
  }

  Path path_to(StateId state) const {
    return explorer_.store().path(explorer_.store().ancestry(state));
  }

  void test_invariants() {
    const StateStore& store = explorer_.store();
    for (Question& question : questions_) {
      if (!question.invariant || question.answered) {
        continue;
      }
      std::atomic<StateId> violated_at = no_state;
      std::atomic<StateId> undefined_at = question.undefined_at;
      explorer_.for_states(tested_, store.size(), [&](Stepper& stepper, StateId at, StateId end) {
        const Bounds value = evaluate_range(*question.invariant, store, at, end, stepper);
        lower_to_first(violated_at, at, ~value.possible);
        lower_to_first(undefined_at, at, value.possible & ~value.sure);
      });
      question.undefined_at = undefined_at;
      if (violated_at != no_state) {
        give(question, {.verdict = Verdict::Violated, .evidence = {{{path_to(violated_at)}}}});
      }
    }
    tested_ = store.size();
  }

  void look_at_graph() {
    const auto waits = [](const Question& q) { return !q.invariant && !q.answered; };
    if (std::ranges::none_of(questions_, waits)) {
      return;
    }
    task_.observer.progress({"checking", explorer_.store().size()});
    const Graph graph = explorer_.graph();
    Labeller labeller(graph, context_);
    GraphProbe probe(labeller);
    for (Question& question : questions_) {
      if (waits(question) && !task_.observer.is_settled(question.index)) {
        try_to_answer(question, labeller, probe);
      }
    }
  }

  void try_to_answer(Question& question, Labeller& labeller, GraphProbe& probe) {
    bool holds = true;
    std::optional<Evidence> refutation;
    for (const Formula& conjunct : question.conjuncts) {
      const Verdict verdict = labeller.verdict(conjunct);
      holds = holds && verdict == Verdict::Holds;
      if (verdict == Verdict::Violated) {
        keep_shorter(refutation, explain(labeller, conjunct, false).value());
      }
    }
    const VacuityFinding vacuity = holds && labeller.graph().has_all_initial_states
                                       ? find_vacuity(question.conjuncts, probe)
                                       : VacuityFinding{.is_sure = false};
    if (refutation) {
      give(question, {.verdict = Verdict::Violated, .evidence = std::move(refutation)});
    } else if (vacuity.is_sure) {
      give(question, {.verdict = Verdict::Holds,
                      .vacuity = vacuity.cause,
                      .evidence = explain(labeller, conjunction(question.conjuncts), true),
                      .idle_triggers = idle_triggers_of(question)});
    } else {
      question.undefined_at = std::min(labeller.undefined_in(conjunction(question.conjuncts)),
                                       labeller.undefined_in(conjunction(task_.fairness)));
    }
  }

  static void keep_shorter(std::optional<Evidence>& best, Evidence evidence) {
    if (!best || evidence.paths[0].states.size() < best->paths[0].states.size()) {
      best = std::move(evidence);
    }
  }

  void dive(std::size_t explored) {
    std::size_t dives = 0;
    for (const Question& question : questions_) {
      dives += question.answered ? 0 : question.conjuncts.size();
    }
    // A dive pays several times as much for a state, so it gets a small share.
    const std::size_t effort =
        (4 * tuning_.first_look + explored / 32) / std::max(dives, std::size_t{1});
    for (Question& question : questions_) {
      for (const Formula& conjunct : question.conjuncts) {
        if (question.answered || !provisos_.may_dive) {
          break;
        }
        if (std::optional<Evidence> cycle = find_cycle_depth_first(conjunct, effort, context_)) {
          give(question, {.verdict = Verdict::Violated, .evidence = std::move(cycle)});
        }
      }
    }
  }

  const Task& task_;
  Tuning tuning_;
  Provisos provisos_;
  std::vector<Question> questions_;
  Explorer explorer_;
  LabellingContext context_;
  std::size_t next_look_;
  std::size_t tested_ = 0;
  bool has_given_up_ = false;
};

}  // namespace

std::unique_ptr<SpaceCheck> begin_check(const Task& task, const StateSpace& space,
                                        const Tuning& tuning, Provisos provisos) {
  return std::make_unique<Checker>(task, space, tuning, std::move(provisos));
}

}  // namespace doxa::explicit_engine
