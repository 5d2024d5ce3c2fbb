// Reductions and random walks fill a path with steps that have nothing to do with its end. As in
// delta debugging (Zeller and Hildebrandt, 2002), steps are left out for as long as the rest still
// break the invariant: first the idle ones, then those of whole groups, then ever shorter stretches
// of each group's.
#include "doxa/engine/explicit/race/trimming.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/model/step_list.hpp"

namespace doxa::explicit_engine {
namespace {

/// In words of states that are made, and with as much again for each step: half a second's worth.
constexpr std::size_t trimming_allowance = std::size_t{1} << 25;
constexpr std::size_t words_for_a_step = 128;

class Trimmer {
 public:
  Trimmer(Path& path, const Formula& invariant, GroupStepper& groups)
      : states_(path.states),
        invariant_(invariant),
        groups_(groups),
        steps_(groups.stepper().width(), false) {
    for (std::size_t i = 0; i + 1 < states_.size(); ++i) {
      moves_.push_back(move_between(states_[i], states_[i + 1]));
    }
  }

  void run() {
    try_without([&](std::size_t at) {
      return groups_.footprint(states_[at].data(), moves_[at].group).is_idle;
    });
    std::vector<GroupId> movers = transformed(moves_, &Move::group);
    sort_unique(movers);
    for (std::size_t before = moves_.size() + 1; moves_.size() < before && has_time();) {
      before = moves_.size();
      drop_groups(movers);
      for (const GroupId group : movers) {
        drop_last_steps(group);
      }
    }
  }

 private:
  struct Move {
    GroupId group = 0;
    std::size_t outcome = 0;
  };

  bool has_time() const { return spent_ < trimming_allowance; }

  void expand(const State& state, GroupId group) {
    steps_.clear();
    groups_.expand_group(state.data(), group, steps_);
  }

  Move move_between(const State& from, const State& to) {
    std::vector<GroupId> enabled;
    groups_.find_enabled(from.data(), enabled);
    for (const GroupId group : enabled) {
      expand(from, group);
      for (std::size_t outcome = 0; outcome < steps_.size(); ++outcome) {
        if (std::equal(to.begin(), to.end(), steps_[outcome])) {
          return {group, outcome};
        }
      }
    }
    return {};  // A stop repeats.
  }

  /// Replays the moves whose positions are not dropped, and keeps the result if it will do.
  template <typename Test>
  bool try_without(const Test& is_dropped) {
    std::size_t first = 0;
    while (first < moves_.size() && !is_dropped(first)) {
      ++first;
    }
    if (first == moves_.size() || !has_time()) {
      return first == moves_.size();
    }
    std::vector<Move> moves;
    std::vector<State> states = {states_[first]};
    for (std::size_t at = first; at < moves_.size(); ++at) {
      if (is_dropped(at) || (expand(states.back(), moves_[at].group), steps_.size() == 0)) {
        continue;
      }
      spent_ += words_for_a_step + states.back().size();
      moves.push_back({moves_[at].group, std::min(moves_[at].outcome, steps_.size() - 1)});
      const Word* next = steps_[moves.back().outcome];
      states.emplace_back(next, next + states_[0].size());
      if (evaluate(invariant_, next, groups_.stepper()) == Truth::False) {
        moves_.resize(first);
        states_.resize(first);
        append_all(moves_, moves);
        append_all(states_, states);
        return true;
      }
    }
    return false;
  }

  void drop_groups(std::span<const GroupId> movers) {
    const auto is_dropped = [&](std::size_t at) {
      return std::ranges::binary_search(movers, moves_[at].group);
    };
    if (!try_without(is_dropped) && movers.size() > 1) {
      drop_groups(movers.subspan(movers.size() / 2));
      drop_groups(movers.first(movers.size() / 2));
    }
  }

  void drop_last_steps(GroupId group) {
    const auto own_positions = [&] {
      return filtered(indices_below<std::size_t>(moves_.size()),
                      [&](std::size_t at) { return moves_[at].group == group; });
    };
    for (std::size_t count = 1; has_time() && count > 0;) {
      const std::vector<std::size_t> own = own_positions();
      const bool is_shorter = count <= own.size() && try_without([&](std::size_t at) {
                                return moves_[at].group == group && at >= own[own.size() - count];
                              });
      count = is_shorter ? 2 * count : count / 2;
    }
  }

  std::vector<State>& states_;
  const Formula& invariant_;
  GroupStepper& groups_;
  StepList steps_;
  std::vector<Move> moves_;
  std::size_t spent_ = 0;
};

}  // namespace

void trim(Path& path, const Formula& invariant, GroupStepper& groups) {
  Trimmer(path, invariant, groups).run();
}

}  // namespace doxa::explicit_engine
