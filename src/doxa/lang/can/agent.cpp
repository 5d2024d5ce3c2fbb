// With an environment, a cycle is one move of it and then one step of the agent. Whoever has
// nothing to do is passed over, so a state is a stop only if neither can change anything.

#include "doxa/lang/can/agent.hpp"

#include <algorithm>
#include <utility>

namespace doxa::can {

const std::vector<Transition>& Agent::transitions(const Word* state) {
  Layout::Words from{};
  std::copy_n(state, layout_.width(), from.begin());
  const Word turn = layout_.control(state).turn;
  const bool is_idle = std::all_of(state + 1, state + 1 + layout_.lanes(),
                                   [](Word group) { return group == Layout::empty_group; });
  listed_.clear();
  if (turn >= Control::chance) {
    layout_.set_control(from.data(), {Control::agent});
    list_outcomes(from, turn - Control::chance, true);
  } else if (!program_.updates.empty() && (turn == Control::environment || is_idle)) {
    layout_.set_control(from.data(), {Control::agent});
    list_environment(from);
  }
  if (listed_.empty()) {
    list_intentions(from);
  }
  return listed_;
}

const std::vector<Transition>& Agent::transitions_of(const Word* state, Word intention) {
  Layout::Words from{};
  std::copy_n(state, layout_.width(), from.begin());
  listed_.clear();
  list_intention(from, intention);
  return listed_;
}

void Agent::list_intentions(const Layout::Words& state) {
  for (std::size_t lane = 1; lane <= layout_.lanes(); ++lane) {
    Word only = 0;
    Word previous = none;
    for (const Word term : layout_.members(state[lane], only)) {
      if (std::exchange(previous, term) != term) {
        list_intention(state, term);
      }
    }
  }
}

void Agent::list_intention(const Layout::Words& state, Word term) {
  const Word mover = layout_.terms.options.fair ? layout_.terms.node(term).owner : Control::nobody;
  for (const Step& step : rules_.steps(state[0], term)) {
    Layout::Words next = state;
    next[0] = step.world;
    layout_.replace_in(next.data(), term, step.term, scratch_);
    layout_.set_control(next.data(), {Control::environment, mover});
    listed_.push_back({next, step, term});
  }
}

/// The environment's options are the outcomes of one choice. Doing nothing is among them, unless an
/// update with weights is enabled: then those say how likely it is that nothing changes.
void Agent::list_environment(const Layout::Words& state) {
  const auto changes_nothing = [&](const Transition& option) { return option.next == state; };
  bool may_rest = true;
  for (Word update = 0; update < program_.updates.size(); ++update) {
    if (!program_.holds(program_.updates[update].precondition,
                        layout_.terms.worlds[state[0]].data())) {
      continue;
    }
    const auto start = static_cast<std::ptrdiff_t>(listed_.size());
    list_outcomes(state, update, false);
    if (std::all_of(listed_.begin() + start, listed_.end(), changes_nothing)) {
      listed_.resize(start);
    } else if (program_.is_by_chance(program_.updates[update])) {
      may_rest = false;
      listed_.resize(start);
      Transition& option = listed_.emplace_back(Transition{state, {}, none, update, none, true});
      layout_.set_control(option.next.data(), {Control::chance + update});
    }
  }
  if (!may_rest && listed_.size() == 1) {
    const Word update = listed_.front().update;
    listed_.clear();
    list_outcomes(state, update, true);
    return;
  }
  if (may_rest && !listed_.empty()) {
    listed_.push_back({state, {}, none, none, none, true});
  }
  for (Transition& option : listed_) {
    option.step.continues = &option != listed_.data();
  }
}

void Agent::list_outcomes(const Layout::Words& state, Word update, bool by_chance) {
  const std::vector<Outcome>& outcomes = program_.updates[update].outcomes;
  for (Word index = 0; index < outcomes.size(); ++index) {
    Transition move{state, {}, none, update, index, !by_chance};
    move.next[0] = rules_.apply(outcomes[index], state[0]);
    for (const Word origin : outcomes[index].raised) {
      if (!layout_.is_active(move.next.data(), origin)) {
        layout_.replace_in(move.next.data(), none, layout_.terms.pending(origin), scratch_);
      }
    }
    move.step.continues = index > 0;
    move.step.odds = outcomes[index].odds;
    listed_.push_back(move);
  }
}

}  // namespace doxa::can
