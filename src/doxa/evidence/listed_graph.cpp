#include "doxa/evidence/listed_graph.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace doxa {
namespace {

void collect_atoms(const Formula& formula, std::unordered_set<Formula, FormulaHash>& visited,
                   std::vector<Formula>& atoms) {
  if (!visited.insert(formula).second) {
    return;
  }
  if (formula.op() == Op::Atom) {
    atoms.push_back(formula);
  }
  for (const Formula& operand : formula.operands()) {
    collect_atoms(operand, visited, atoms);
  }
}

bool has_weights(const StepList& steps) {
  return std::ranges::any_of(steps.choices(), [&](const StepList::Choice& choice) {
    for (std::size_t i = 0; choice.outcome_count > 1 && i < choice.outcome_count; ++i) {
      if (steps.weight(choice.first_outcome + i) > 0) {
        return true;
      }
    }
    return false;
  });
}

}  // namespace

std::vector<Formula> atoms_of(std::span<const Formula> formulas) {
  std::unordered_set<Formula, FormulaHash> visited;
  std::vector<Formula> atoms;
  for (const Formula& formula : formulas) {
    collect_atoms(formula, visited, atoms);
  }
  return atoms;
}

StateGraph::StateGraph(const StateSpace& space, Budget& budget)
    : width_(space.width()), budget_(budget), stepper_(space.stepper()) {
  StepList steps(width_, true, &budget);
  stepper_->initial_states(steps);
  note_hazards(steps);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    number_of(steps[i]);
  }
  initial_count_ = static_cast<Word>(states_.size());
  if (initial_count_ > 1 && has_weights(steps)) {
    for (std::size_t i = 0; i < steps.choices().size(); ++i) {
      add_choice(steps, i);
    }
    first_choice_.front() = choices_.size();
  }
  for (Word id = 0; id < states_.size(); ++id) {
    steps.clear();
    stepper_->expand(state(id), steps);
    note_hazards(steps);
    for (std::size_t i = 0; i < steps.choices().size(); ++i) {
      add_choice(steps, i);
    }
    first_choice_.push_back(choices_.size());
  }
}

Word StateGraph::number_of(const Word* state) {
  budget_.check();
  const Word id = states_.intern({state, width_});
  if (budget_.limits().states > 0 && id >= budget_.limits().states) {
    throw Stopped(StopReason::States);
  }
  return id;
}

void StateGraph::add_choice(const StepList& steps, std::size_t index) {
  const StepList::Choice& listed = steps.choices()[index];
  const std::size_t end = listed.first_outcome + listed.outcome_count;
  double total = 0;
  for (std::size_t i = listed.first_outcome; i < end; ++i) {
    total += static_cast<double>(steps.weight(i));
  }
  std::map<Word, double> weight_by_target;
  for (std::size_t i = listed.first_outcome; i < end; ++i) {
    if (total == 0 || steps.weight(i) > 0) {
      weight_by_target[number_of(steps[i])] += static_cast<double>(steps.weight(i));
    }
  }
  if (total > 0) {
    choices_.push_back({index, outcomes_.size(), weight_by_target.size()});
  }
  for (const auto& [target, weight] : weight_by_target) {
    if (total == 0) {
      choices_.push_back({index, outcomes_.size(), 1});
    }
    outcomes_.push_back({target, total == 0 ? 1 : weight / total});
  }
}

void StateGraph::note_hazards(const StepList& steps) {
  for (const Hazard& hazard : steps.hazards()) {
    if (std::ranges::find(hazards_, hazard.message, &Hazard::message) == hazards_.end()) {
      hazards_.push_back(hazard);
    }
  }
}

std::span<const StateGraph::Choice> StateGraph::choices(Word id) const {
  return std::span(choices_).subspan(first_choice_[id], first_choice_[id + 1] - first_choice_[id]);
}

std::span<const StateGraph::Outcome> StateGraph::outcomes(const Choice& choice) const {
  return std::span(outcomes_).subspan(choice.first_outcome, choice.outcome_count);
}

}  // namespace doxa
