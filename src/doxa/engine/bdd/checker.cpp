#include "doxa/engine/bdd/checker.hpp"

#include "doxa/base/vectors.hpp"
#include "doxa/engine/bdd/checking/explainer.hpp"
#include "doxa/engine/bdd/checking/vacuity_probe.hpp"
#include "doxa/engine/bdd/diagram/manager.hpp"
#include "doxa/engine/bdd/exploration.hpp"
#include "doxa/logic/invariant.hpp"
#include "doxa/logic/normal_form.hpp"
#include "doxa/model/fragment.hpp"

namespace doxa::bdd_engine {
namespace {

/// The state formula that `formula` claims to hold always, if it says no more than that.
std::optional<Formula> always_claimed(const Formula& formula) {
  if (formula.op() == Op::AG) {
    return formula.operand();
  }
  if (formula.op() == Op::Not && formula.operand().op() == Op::EF) {
    return negation(formula.operand().operand());
  }
  if (formula.op() == Op::All && formula.operand().op() == Op::Globally &&
      formula.operand().operand().is_state_formula()) {
    return formula.operand().operand();
  }
  return std::nullopt;
}

/// Apart, conjuncts have small automata. Under one "always" with no automaton inside, a conjunction
/// is cheaper whole.
void add_conjuncts(const Formula& formula, std::vector<Formula>& conjuncts) {
  const std::optional<Formula> body = always_claimed(formula);
  if (formula.op() == Op::And) {
    for (const Formula& operand : formula.operands()) {
      add_conjuncts(operand, conjuncts);
    }
  } else if (body && !body->contains(Op::All)) {
    conjuncts.push_back(formula);
  } else {
    append_all(conjuncts, conjuncts_of(formula));
  }
}

}  // namespace

Checker::Checker(const Task& task, std::string_view engine) : task_(task), automata_(task.budget) {
  for (std::size_t index = 0; index < task.properties.size(); ++index) {
    if (!accept_or_decline(task, index, engine)) {
      continue;
    }
    Question& question = questions_.emplace_back(Question{index, task.properties[index].formula});
    add_conjuncts(question.formula, question.conjuncts);
  }
}

bool Checker::is_done() {
  std::erase_if(questions_, [&](const Question& question) {
    return question.answered || task_.observer.is_settled(question.index);
  });
  return questions_.empty();
}

void Checker::give(Question& question, Answer answer) {
  question.answered = true;
  task_.observer.answer(question.index, std::move(answer));
}

void Checker::decide(const Region& region) {
  if (is_done()) {
    return;
  }
  Labeller labeller(region, task_.fairness, automata_);
  // In the first pass, evidence that is long in coming does not hold up the other answers.
  for (const bool is_patient : {false, true}) {
    for (Question& question : questions_) {
      if (!question.answered && !task_.observer.is_settled(question.index)) {
        try_to_answer(question, labeller, is_patient || &question == &questions_.back());
      }
    }
    is_done();
  }
}

void Checker::decide_cheaply(const Region& region, std::uint64_t work) {
  std::optional<Labeller> labeller;
  if (is_done() ||
      !finishes_within(work, [&] { labeller.emplace(region, task_.fairness, automata_); })) {
    return;
  }
  // Until a fair run is known, nothing is refuted, and what holds may do so vacuously.
  if (!region.machine().initial().meets(labeller->existing(Bound::Sure))) {
    return;
  }
  for (Question& question : questions_) {
    const auto attempt = [&] { try_to_answer(question, *labeller, true); };
    if (task_.fairness.empty() && invariant_of(question.formula, region.stops_repeat())) {
      attempt();
    } else {
      finishes_within(work / questions_.size(), attempt);
    }
  }
}

void Checker::try_to_answer(Question& question, Labeller& labeller, bool is_patient) {
  if (task_.properties[question.index].is_survey && !labeller.region().open().empty()) {
    return;
  }
  Answer answer{Verdict::Holds};
  std::span<const Formula> unchecked = question.conjuncts;
  for (; !unchecked.empty(); unchecked = unchecked.subspan(1)) {
    const Verdict verdict = labeller.verdict(unchecked.front());
    answer.verdict = verdict == Verdict::Holds ? answer.verdict : verdict;
    if (verdict == Verdict::Violated) {
      break;
    }
  }
  if (answer.verdict == Verdict::Unknown) {
    return;
  }

  if (answer.verdict == Verdict::Holds) {
    RegionProbe probe(labeller);
    const VacuityFinding vacuity = find_vacuity(question.conjuncts, probe);
    if (!vacuity.is_sure) {
      return;
    }
    answer.vacuity = vacuity.cause;
  }

  const auto explain_verdict = [&] {
    if (answer.verdict == Verdict::Violated) {
      answer.evidence = refutation(unchecked, labeller);
    } else {
      answer.idle_triggers = idle_triggers_of(question, labeller);
      answer.evidence =
          evidence_for(labeller, conjunction(question.conjuncts), true, task_.options.strategy);
    }
  };
  try {
    if (is_patient) {
      explain_verdict();
    } else if (!finishes_within(patience_for_evidence(), explain_verdict)) {
      return;
    }
  } catch (const Stopped& stopped) {
    answer.reason = {Reason::Kind::NoEvidence, {}, {Reason::limit(stopped.reason(), task_.budget)}};
  }
  give(question, std::move(answer));
}

/// The first conjunct is violated. If a finite path shows that, another may have a shorter one.
std::optional<Evidence> Checker::refutation(std::span<const Formula> conjuncts,
                                            Labeller& labeller) const {
  std::optional<Evidence> best =
      evidence_for(labeller, conjuncts.front(), false, task_.options.strategy);
  const auto length = [](const std::optional<Evidence>& evidence) {
    return evidence.value().paths.front().states.size();
  };
  for (const Formula& conjunct : conjuncts.subspan(1)) {
    if (best.value().paths.front().loop || length(best) == 1) {
      break;
    }
    if (labeller.verdict(conjunct) == Verdict::Violated) {
      std::optional<Evidence> evidence =
          evidence_for(labeller, conjunct, false, task_.options.strategy);
      if (length(evidence) < length(best)) {
        best = std::move(evidence);
      }
    }
  }
  return best;
}

std::vector<std::size_t> Checker::idle_triggers_of(const Question& question,
                                                   Labeller& labeller) const {
  const Region& region = labeller.region();
  const std::vector<Formula>& triggers = task_.properties[question.index].triggers;
  std::vector<std::size_t> idle;
  for (std::size_t i = 0; i < triggers.size() && region.open().empty(); ++i) {
    if (!region.known().meets(labeller.label(triggers[i], Bound::Possible, region.known()))) {
      idle.push_back(i);
    }
  }
  return idle;
}

void Checker::give_up(const Region& region, const Reason& reason) {
  if (is_done()) {
    return;
  }
  Labeller labeller(region, {}, automata_);
  Machine& machine = region.machine();
  for (Question& question : questions_) {
    const Bdd undefined = labeller.undefined_in(question.formula) |
                          labeller.undefined_in(conjunction(task_.fairness));
    const Property& property = task_.properties[question.index];
    if (!undefined.empty()) {
      task_.observer.remark(
          hazard_remark(atom_fault_of(property), machine.path_of(machine.walk_to(undefined))));
    }
    give(question, {.reason = reason ? reason : Reason{Reason::Kind::AtomFault, property.name}});
  }
}

}  // namespace doxa::bdd_engine
