#include "doxa/engine/checks/reducer.hpp"

#include "doxa/base/vectors.hpp"
#include "doxa/engine/checks/lookout.hpp"

namespace doxa::checks_engine {
namespace {

/// Merged steps may go round a cycle.
constexpr std::size_t longest_trail = 64;

}  // namespace

Reducer::Reducer(const StateSpace& space, Inspector& inspector, Keep keep, Budget& budget)
    : stepper_(inspector.stepper()),
      keep_(keep),
      partitioned_(keep == Keep::Everything || space.agents().size() > most_agents_reduced
                       ? nullptr
                       : partitioned_view(space)),
      steps_(space.width(), false, &budget),
      trail_(longest_trail, State(space.width())) {
  if (partitioned_) {
    reduction_.observed.sees_branching = keep == Keep::Choices;
    reduction_.observed.sees_outcomes = true;
    reduction_.has_partial_order = partitioned_->has_independence({});
    groups_ = partitioned_->group_stepper(reduction_.observed);
    stubborn_ =
        std::make_unique<explicit_engine::StubbornSets>(*partitioned_, *groups_, reduction_);
  }
}

State Reducer::forgotten(State state) {
  if (groups_) {
    groups_->forget(state.data());
  }
  return state;
}

bool Reducer::expand(const Word* state, bool is_whole, std::vector<Hazard>& hazards,
                     const std::function<void(Trail)>& visit) {
  const std::size_t width = stepper_.width();
  if (!groups_) {
    steps_.clear();
    stepper_.expand(state, steps_);
    append_all(hazards, steps_.hazards());
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      std::copy_n(steps_[i], width, trail_[0].begin());
      visit({trail_.data(), 1});
    }
    return false;
  }
  const std::span<const GroupId> chosen = stubborn_->choose(state);
  movers_.assign(chosen.begin(), chosen.end());
  const bool puts_off = stubborn_->is_proper() && !is_whole;
  if (is_whole) {
    groups_->find_enabled(state, movers_);
  }
  for (const GroupId group : movers_) {
    steps_.clear();
    groups_->expand_group(state, group, steps_);
    append_all(hazards, steps_.hazards());
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      std::copy_n(steps_[i], width, trail_[0].begin());
      std::size_t length = 0;
      for (std::optional<GroupId> mover = group; mover;) {
        groups_->forget(trail_[length].data());
        if (++length == longest_trail) {
          break;
        }
        trail_[length] = trail_[length - 1];
        mover = stubborn_->merge_step(trail_[length].data(), *mover);
      }
      visit({trail_.data(), length});
    }
  }
  return puts_off;
}

void Reducer::follow(const State& to, Path& run, const State* first) {
  std::vector<State> shortest;
  std::vector<Hazard> hazards;
  for (const bool is_whole : {false, true}) {
    if (shortest.empty()) {
      expand(forgotten(run.states.back()).data(), is_whole, hazards, [&](Trail trail) {
        if (trail.back() == to && (first == nullptr || trail.front() == *first) &&
            (shortest.empty() || trail.size() < shortest.size())) {
          shortest.assign(trail.begin(), trail.end());
        }
      });
    }
  }
  const std::size_t before = run.states.size();
  for (const State& wanted : shortest) {
    steps_.clear();
    stepper_.expand(run.states.back().data(), steps_);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (State next(steps_[i], steps_[i] + wanted.size()); forgotten(next) == wanted) {
        run.states.push_back(std::move(next));
        break;
      }
    }
  }
  if (shortest.empty() || run.states.size() != before + shortest.size()) {
    throw InternalError("a path of a reduced space is no run of the model");
  }
}

}  // namespace doxa::checks_engine
