// Each state of the reduced space stands for the model's state beside it, under a renaming that is
// carried along the path. A loop comes back to the same reduced state under another renaming, so it
// is unrolled until the model's own state repeats.
#include "doxa/engine/explicit/reduce/lifting.hpp"

#include <algorithm>
#include <map>

#include "doxa/base/vectors.hpp"

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t most_unrolled_steps = 1'000'000;

class Lifter {
 public:
  explicit Lifter(const ReducedSpace& space)
      : space_(space),
        stepper_(space),
        groups_(stepper_.groups()),
        width_(groups_.stepper().width()),
        steps_(width_, false) {}

  /// `positions` gets the new position of each state.
  std::optional<Path> lift(const Path& path, std::vector<std::size_t>& positions) {
    const auto known = frames_.find(path.states.front());
    std::optional<Frame> frame =
        path.is_support && known != frames_.end() ? known->second : start(path.states.front());
    if (!frame) {
      return std::nullopt;
    }
    Path lifted = path;
    lifted.states = {frame->real};
    std::map<State, std::size_t> rounds;
    for (std::size_t position = 0;;) {
      const std::size_t here = lifted.states.size() - 1;
      if (positions.size() == position) {
        positions.push_back(here);
        frames_.try_emplace(path.states[position], *frame);
      }
      if (position == path.loop) {
        if (const auto [round, is_new] = rounds.try_emplace(frame->real, here); !is_new) {
          lifted.states.pop_back();
          lifted.loop = round->second;
          return lifted;
        }
      }
      const State& from = path.states[position];
      if (++position == path.states.size()) {
        if (!path.loop) {
          return lifted;
        }
        position = *path.loop;
      }
      if ((rounds.size() > 1 && here > most_unrolled_steps) ||
          !follow(from, path.states[position], *frame, lifted.states)) {
        return std::nullopt;
      }
    }
  }

 private:
  struct Frame {
    State real;
    Permutation names;  ///< The real name of each agent of the reduced state.
  };

  static Permutation after(const Permutation& names, const Permutation& renaming) {
    Permutation result(names.size());
    for (std::size_t agent = 0; agent < names.size(); ++agent) {
      result[renaming[agent]] = names[agent];
    }
    return result;
  }

  std::optional<Frame> start(const State& first) {
    // The model may have too many initial states to list, and this is usually one of them.
    StepList starts(width_, false);
    if (groups_.stepper().is_initial(first.data())) {
      std::copy_n(first.begin(), width_, starts.add());
    } else {
      groups_.stepper().initial_states(starts);
    }
    State reduced(space_.width());
    ReducedStepper::Trail trail;
    for (std::size_t i = 0; i < starts.size(); ++i) {
      stepper_.reduce_initial(starts[i], reduced.data(), &trail);
      if (reduced == first) {
        return Frame{{starts[i], starts[i] + width_},
                     after(indices_below<AgentId>(trail.renaming.size()), trail.renaming)};
      }
    }
    return std::nullopt;
  }

  bool follow(const State& from, const State& to, Frame& frame, std::vector<State>& run) {
    const std::optional<ReducedStepper::Trail> trail = stepper_.trail_of(from, to);
    if (!trail) {
      run.push_back(frame.real);  // A stop repeats.
      return from == to;
    }
    for (const ReducedStepper::Trail::Step& step : trail->steps) {
      State wanted = step.state;
      if (!space_.reduction().classes.empty()) {
        groups_.rename(step.state.data(), frame.names, wanted.data());
      }
      if (!take_step(real_groups(step.group, frame), wanted, frame.real)) {
        return false;
      }
      run.push_back(frame.real);
    }
    frame.names = after(frame.names, trail->renaming);
    return true;
  }

  /// Fairness asks who moves, even where two groups lead to the same state.
  std::vector<GroupId> real_groups(GroupId group, const Frame& frame) {
    const Partitioned& partitioned = space_.partitioned();
    for (AgentId agent = 0; agent < frame.names.size(); ++agent) {
      if (partitioned.group_of(agent) == group && partitioned.group_of(frame.names[agent])) {
        return {*partitioned.group_of(frame.names[agent])};
      }
    }
    std::vector<GroupId> enabled;
    groups_.find_enabled(frame.real.data(), enabled);
    std::ranges::stable_partition(enabled, [&](GroupId other) { return other == group; });
    return enabled;
  }

  bool take_step(const std::vector<GroupId>& movers, const State& wanted, State& real) {
    steps_.clear();
    for (const GroupId group : movers) {
      groups_.expand_group(real.data(), group, steps_);
    }
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      State forgotten(steps_[i], steps_[i] + width_);
      groups_.forget(forgotten.data());
      if (forgotten == wanted) {
        real.assign(steps_[i], steps_[i] + width_);
        return true;
      }
    }
    return false;
  }

  const ReducedSpace& space_;
  ReducedStepper stepper_;
  GroupStepper& groups_;
  std::size_t width_;
  StepList steps_;
  std::map<State, Frame> frames_;  ///< Where each reduced state was first met.
};

}  // namespace

std::optional<std::vector<Path>> lift(const std::vector<Path>& paths, const ReducedSpace& space) {
  Lifter lifter(space);
  std::vector<Path> lifted;
  std::vector<std::vector<std::size_t>> positions(paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i) {
    std::optional<Path> path = lifter.lift(paths[i], positions[i]);
    if (!path) {
      return std::nullopt;
    }
    if (std::optional<Path::Link>& link = path->link) {
      link->position = positions[link->path][link->position];
      link->own_position = positions[i][link->own_position];
    }
    lifted.push_back(std::move(*path));
  }
  return lifted;
}

}  // namespace doxa::explicit_engine
