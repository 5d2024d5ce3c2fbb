// What every engine needs to turn a labelled formula into evidence. An explainer walks the formula
// from the outside in, at a position of a trail. An operator that some run makes true extends the
// trail with that run, or starts a linked one if the trail already goes on.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "doxa/logic/formula.hpp"
#include "doxa/logic/printer.hpp"
#include "doxa/model/answer.hpp"

namespace doxa {

struct Claim {
  Formula formula;
  bool value = true;
};

/// The claims about its operands from which a connective's value may follow.
struct Grounds {
  std::vector<Claim> claims;  ///< For an equivalence, both values of each operand.
  bool one_suffices = false;  ///< The claims then come with the easiest to show first.
};

inline Grounds grounds_of(const Claim& claim) {
  const Op op = claim.formula.op();
  Grounds grounds;
  if (op < Op::Not || op > Op::Iff) {
    return grounds;
  }
  for (const Formula& operand : claim.formula.operands()) {
    const bool negated = op == Op::Not || (op == Op::Implies && grounds.claims.empty());
    grounds.claims.push_back({operand, claim.value != negated});
    if (op == Op::Iff) {
      grounds.claims.push_back({operand, !claim.value});
    }
  }
  grounds.one_suffices = op != Op::Iff && claim.value == (op != Op::And);
  if (grounds.one_suffices) {
    std::ranges::stable_sort(grounds.claims, {}, [](const Claim& reason) {
      return reason.formula.is_propositional() ? 0 : reason.formula.depth();
    });
  }
  return grounds;
}

inline std::string doubt_note(const Formula& known) {
  return to_string(known) + " is false there";
}

inline std::string breach_note(const Formula& obligation) {
  return obligation.label() + " is green there, but " + to_string(obligation.operand(1)) +
         " is false";
}

struct TrailPlace {
  std::size_t trail = 0;
  std::size_t position = 0;
};

/// The paths of a piece of evidence while it grows, over an engine's own kind of state.
template <typename State>
class Trails {
 public:
  struct Trail {
    std::vector<State> states;
    std::optional<std::size_t> loop;
    std::optional<Path::Link> link;
    std::string note;
  };

  /// More side paths would hide the run that they explain.
  bool is_full() const { return trails_.size() >= 6; }
  State& state_at(TrailPlace place) { return trails_[place.trail].states[place.position]; }
  std::span<Trail> all() { return trails_; }

  /// Returns the end of the first trail.
  TrailPlace begin_with(std::vector<State> states) {
    trails_.push_back({std::move(states)});
    return {0, trails_.front().states.size() - 1};
  }

  /// Goes on from `place` with the run that shows `claim`, which starts in the state there.
  /// Returns the trail that now holds the run, from the same position.
  std::size_t attach(const std::vector<State>& run, std::optional<std::size_t> loop,
                     TrailPlace place, const Claim& claim) {
    if (run.size() == 1 && !loop) {
      return place.trail;
    }
    if (const Trail& trail = trails_[place.trail];
        trail.loop || place.position + 1 < trail.states.size()) {
      Trail branch{
          trail.states,
          {},
          {{place.trail, place.position, place.position}},
          "why " + to_string(claim.formula) + (claim.value ? " holds" : " fails") + " there"};
      place.trail = trails_.size();
      trails_.push_back(std::move(branch));
    }
    Trail& holder = trails_[place.trail];
    holder.states.resize(place.position);
    holder.states.insert(holder.states.end(), run.begin(), run.end());
    if (loop) {
      holder.loop = place.position + *loop;
    }
    return place.trail;
  }

  /// Adds a trail whose last state is linked to the one at `from`, and returns its end.
  TrailPlace link(std::vector<State> states, TrailPlace from, Path::Link how, std::string note) {
    const TrailPlace end{trails_.size(), states.size() - 1};
    how.path = from.trail;
    how.position = from.position;
    how.own_position = end.position;
    trails_.push_back({std::move(states), {}, std::move(how), std::move(note)});
    return end;
  }

  /// `path_of` gives the model's states for those of a trail.
  template <typename PathOf>
  std::vector<Path> paths(const PathOf& path_of) const {
    std::vector<Path> paths;
    for (const Trail& trail : trails_) {
      Path& path = paths.emplace_back(path_of(trail.states));
      path.loop = trail.loop;
      path.link = trail.link;
      path.note = trail.note;
    }
    return paths;
  }

 private:
  std::vector<Trail> trails_;
};

}  // namespace doxa
