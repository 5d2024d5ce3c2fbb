#include "doxa/evidence/listed_graph.hpp"

#include <algorithm>
#include <map>

#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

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

ListedGraph::ListedGraph(const StateSpace& space, Budget& budget)
    : narrator_(space.narrator()), width_(space.width()) {
  StepList steps(width_, true, &budget);
  stepper().initial_states(steps);
  note_hazards(steps);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    number_of(steps[i], budget);
  }
  initial_states = static_cast<Word>(states_.size());
  if (initial_states > 1 && has_weights(steps)) {
    for (std::size_t i = 0; i < steps.choices().size(); ++i) {
      add_choice(steps, i, budget);
    }
    first_choice.front() = all_choices.size();
  }
  for (Word id = 0; id < states_.size(); ++id) {
    steps.clear();
    stepper().expand(state(id), steps);
    note_hazards(steps);
    for (std::size_t i = 0; i < steps.choices().size(); ++i) {
      add_choice(steps, i, budget);
    }
    first_choice.push_back(all_choices.size());
  }
}

Word ListedGraph::number_of(const Word* state, Budget& budget) {
  budget.check();
  const Word id = states_.intern({state, width_});
  if (budget.limits().states > 0 && id >= budget.limits().states) {
    throw Stopped(StopReason::States);
  }
  return id;
}

void ListedGraph::add_choice(const StepList& steps, std::size_t index, Budget& budget) {
  const StepList::Choice& listed = steps.choices()[index];
  const std::size_t end = listed.first_outcome + listed.outcome_count;
  double total = 0;
  for (std::size_t i = listed.first_outcome; i < end; ++i) {
    total += static_cast<double>(steps.weight(i));
  }
  std::map<Word, double> weight_by_target;
  for (std::size_t i = listed.first_outcome; i < end; ++i) {
    if (total == 0 || steps.weight(i) > 0) {
      weight_by_target[number_of(steps[i], budget)] += static_cast<double>(steps.weight(i));
    }
  }
  if (total > 0) {
    all_choices.push_back({index, all_outcomes.size(), weight_by_target.size()});
  }
  for (const auto& [target, weight] : weight_by_target) {
    if (total == 0) {
      all_choices.push_back({index, all_outcomes.size(), 1});
    }
    all_outcomes.push_back({target, total == 0 ? 1 : weight / total});
  }
}

void ListedGraph::note_hazards(const StepList& steps) {
  for (const Hazard& hazard : steps.hazards()) {
    if (!contains(hazards, hazard.message, &Hazard::message)) {
      hazards.push_back(hazard);
    }
  }
}

}  // namespace doxa
