// The negation of the formula is a safety property, so a run breaks it exactly when its automaton
// has no way left to read the run. A stage is the set of states that the automaton could be in.

#include "doxa/engine/prob/mdp/monitor.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/logic/normal_form.hpp"

namespace doxa::prob_engine {
namespace {

bool ends_when_true(const Formula& normal_form) {
  if (normal_form.is_state_formula()) {
    return true;
  }
  return normal_form.op() != Op::Globally && normal_form.op() != Op::Release &&
         std::ranges::all_of(normal_form.operands(), ends_when_true);
}

}  // namespace

std::optional<Aim> aim_of(const Formula& path_formula) {
  for (const bool is_avoided : {false, true}) {
    const Formula reached = is_avoided ? negation(path_formula) : path_formula;
    if (ends_when_true(negation_normal_form(reached))) {
      return Aim{reached, is_avoided};
    }
  }
  return std::nullopt;
}

Monitor::Monitor(const Formula& reached, explicit_engine::Labeller& labeller, Budget& budget)
    : automaton_(translate(negation(reached), budget)) {
  assign_letters(labeller);
  for (Stage sink = 0; sink < sink_count; ++sink) {
    members_.emplace_back();
    steps_.insert(steps_.end(), valuations_.size(), sink);
  }
  add_stage({0});
}

Monitor::Stage Monitor::settle(Stage stage, StateId state) {
  std::vector<Stage> seen;
  while (stage >= sink_count && !contains(seen, stage)) {
    seen.push_back(stage);
    stage = after(stage, state);
  }
  return stage == accept_sink ? accept_sink : reject_sink;
}

std::size_t Monitor::count_stages(std::size_t most) {
  for (Stage stage = start; stage < members_.size() && members_.size() <= start + most; ++stage) {
    for (std::uint32_t letter = 0; letter < valuations_.size(); ++letter) {
      add_transition(stage, letter);
    }
  }
  return members_.size() - start;
}

/// Gives states the same letter if the propositions agree in them, one proposition at a time.
void Monitor::assign_letters(explicit_engine::Labeller& labeller) {
  letters_.assign(labeller.graph().size(), 0);
  valuations_.assign(1, {});
  for (const Formula& proposition : automaton_.propositions) {
    const explicit_engine::Bounds& bounds = labeller.label(proposition);
    std::vector<std::vector<Truth>> finer;
    std::vector<std::uint32_t> splits(3 * valuations_.size(), no_state);
    for (std::size_t state = 0; state < letters_.size(); ++state) {
      const Truth truth = bounds.sure[state] == bounds.possible[state]
                              ? truth_of(bounds.sure[state])
                              : Truth::Unknown;
      std::uint32_t& split = splits[3 * letters_[state] + static_cast<std::size_t>(truth)];
      if (split == no_state) {
        split = static_cast<std::uint32_t>(finer.size());
        finer.emplace_back(valuations_[letters_[state]]).push_back(truth);
      }
      letters_[state] = split;
    }
    valuations_ = std::move(finer);
  }
}

Monitor::Stage Monitor::add_transition(Stage stage, std::uint32_t letter) {
  const std::vector<Truth>& valuation = valuations_[letter];
  const auto holds = [&](const Automaton::Literal& literal) {
    return valuation[literal.proposition] == truth_of(literal.positive);
  };
  std::vector<std::uint32_t> next;
  for (const std::uint32_t member : members_[stage]) {
    for (const Automaton::Edge& edge : automaton_.edges[member]) {
      if (std::ranges::all_of(edge.guard, holds)) {
        next.push_back(edge.target);
      }
    }
  }
  sort_unique(next);

  Stage result = accept_sink;
  if (contains(valuation, Truth::Unknown)) {
    result = open_sink;
  } else if (automaton_.accept_all && std::ranges::binary_search(next, *automaton_.accept_all)) {
    result = reject_sink;
  } else if (!next.empty()) {
    result = add_stage(std::move(next));
  }
  steps_[stage * valuations_.size() + letter] = result;
  return result;
}

Monitor::Stage Monitor::add_stage(std::vector<std::uint32_t> members) {
  const auto [entry, is_new] = stages_.emplace(members, static_cast<Stage>(members_.size()));
  if (is_new) {
    members_.push_back(std::move(members));
    steps_.insert(steps_.end(), valuations_.size(), unknown_stage);
  }
  return entry->second;
}

}  // namespace doxa::prob_engine
