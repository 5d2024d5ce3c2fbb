#pragma once

#include <span>
#include <string>
#include <vector>

#include "doxa/evidence/data/trace.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa {

/// What tells `after` from `before`: first the facts that are gone, then the rest in their order.
std::vector<Change> changes_between(const std::vector<Fact>& before,
                                    const std::vector<Fact>& after);

/// Puts runs into the user's own names. They must be real runs of the space.
class TraceBuilder {
 public:
  /// The portable form of each state costs far more than what changed, and text has no use for it.
  TraceBuilder(const StateSpace& space, Narrator& narrator, bool saves_states = true);

  Narrator& narrator() const { return narrator_; }

  /// Begins a run that is told step by step.
  TraceStep start(const State& state);
  /// The step from the present state to `next`, without taking it.
  TraceStep preview(const State& next);
  /// The same from any state.
  TraceStep step_between(const State& from, const State& to);
  TraceStep advance(const State& next);
  /// The goals that the run has given up, and why nobody can move in the present state, which is a
  /// stop.
  std::vector<TraceDeed> explain_stop();

  /// Tells a path without its link.
  Trace tell(const Path& path);
  /// Tells all its paths, and nothing of a strategy.
  Explanation tell(const Evidence& evidence);

 private:
  TraceStep told(StepStory story, const State& state, std::vector<Change> changes);
  std::vector<Change> changes(const State& from, const State& to);
  /// The same goals, and the waits that last all through the loop.
  std::vector<TraceDeed> explain_loop(std::span<const State> loop);
  TraceLink tell_link(const Evidence& evidence, const Path& path);

  const StateSpace& space_;
  Narrator& narrator_;
  bool saves_states_;
  State state_;
  std::vector<Deed> setbacks_;
};

}  // namespace doxa
