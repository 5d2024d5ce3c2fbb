#include "doxa/evidence/check/defects.hpp"

#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/evidence/check/paths.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_later_states = 2000;

bool stays_true(const State& start, Stepper& stepper, Budget& budget,
                const std::function<bool(const Word*)>& test) {
  std::set<State> seen = {start};
  std::vector<const State*> queue = {&*seen.begin()};
  StepList steps(start.size(), false);
  for (std::size_t next = 0; next < std::min(queue.size(), most_later_states); ++next) {
    budget.check();
    if (!test(queue[next]->data())) {
      return false;
    }
    steps.clear();
    stepper.expand(queue[next]->data(), steps);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (const auto [entry, is_new] = seen.emplace(steps[i], steps[i] + start.size()); is_new) {
        queue.push_back(&*entry);
      }
    }
  }
  return true;
}

bool says_the_same(const Defect& one, const Defect& other) {
  return one.check == other.check && one.agent == other.agent && one.text == other.text;
}

std::optional<std::string> mishap_misfit(const Defect& defect, const std::vector<State>& states,
                                         Inspector& inspector) {
  std::vector<Defect> there;
  if (states.size() == 1) {
    there = inspector.defects_of_start();
  } else {
    for (const InspectedStep& step : inspector.all_steps(states[states.size() - 2].data())) {
      append_all(there, step.next == states.back() ? step.defects : std::vector<Defect>());
    }
  }
  if (std::ranges::none_of(there, [&](const Defect& own) { return says_the_same(own, defect); })) {
    return "that does not happen in its last step";
  }
  return std::nullopt;
}

std::optional<std::string> wait_misfit(const Defect& defect, const State& last,
                                       Inspector& inspector, Budget& budget) {
  for (const Wait& wait : inspector.waits(last.data())) {
    const auto goes_on = [&](const Word* state) {
      return contains(inspector.waits(state), wait.identity, &Wait::identity);
    };
    if (says_the_same(wait.defect, defect) &&
        stays_true(last, inspector.stepper(), budget, goes_on)) {
      return std::nullopt;
    }
  }
  return "that wait does not last for ever from its end on";
}

std::optional<std::string> race_misfit(const std::vector<State>& one,
                                       const std::vector<State>& other, Inspector& inspector,
                                       Budget& budget) {
  const auto [mine, theirs] = std::ranges::mismatch(one, other);
  if (mine == one.begin() || mine == one.end() || theirs == other.end()) {
    return "the two runs do not part at a step";
  }
  const std::vector<InspectedStep> steps = inspector.all_steps(std::prev(mine)->data());
  const auto has_other_order = [&, there = *theirs, here = *mine](const InspectedStep& step) {
    return step.next == here && std::ranges::any_of(steps, [&](const InspectedStep& rival) {
             return rival.next == there && rival.order != step.order;
           });
  };
  if (std::ranges::none_of(steps, has_other_order)) {
    return "the two runs part by a draw, and not by the order of steps";
  }
  std::set<FinalFacts> outcomes;
  for (const State& last : {one.back(), other.back()}) {
    const FinalFacts& facts = *outcomes.insert(inspector.final_facts(last.data())).first;
    if (!stays_true(last, inspector.stepper(), budget,
                    [&](const Word* state) { return inspector.final_facts(state) == facts; })) {
      return "one of the runs has not settled at its end";
    }
  }
  return outcomes.size() == 2 ? std::nullopt : std::optional("the two runs have the same outcome");
}

}  // namespace

std::optional<std::string> misfit_of(const Sighting& sighting, const Subject& subject,
                                     Inspector& inspector, Budget& budget) {
  const auto& [defect, paths] = sighting;
  if (paths.size() != (defect.check == Check::Race ? 2 : 1)) {
    return "it has the wrong number of runs";
  }
  for (const Path& path : paths) {
    if (auto misfit = EvidenceCheck(subject, inspector.stepper()).misfit_of(path)) {
      return misfit;
    }
  }
  const std::vector<State>& states = paths[0].states;
  if (defect.check == Check::Race) {
    return race_misfit(states, paths[1].states, inspector, budget);
  }
  return defect.check == Check::Stuck ? wait_misfit(defect, states.back(), inspector, budget)
                                      : mishap_misfit(defect, states, inspector);
}

}  // namespace doxa
