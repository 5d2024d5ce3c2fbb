#pragma once

#include "doxa/model/state_space.hpp"

namespace doxa {

/// Tells states and steps in the user's names, and saves states as text. For one thread. No search
/// uses it. A language whose stories come from its stepper's caches makes one object of both.
class Narrator {
 public:
  virtual ~Narrator() = default;

  /// A stepper of the same space, for whoever walks the runs that are told.
  virtual Stepper& stepper() = 0;

  virtual std::vector<Fact> describe(const Word* state) = 0;
  /// The facts of both states. A language may leave out those that they share, and those of which
  /// the step's story already tells.
  virtual std::pair<std::vector<Fact>, std::vector<Fact>> describe_change(const Word* from,
                                                                          const Word* to) {
    return {describe(from), describe(to)};
  }
  /// How a run that starts in `state` opens. Most languages have nothing to add to its facts.
  virtual StepStory describe_start(const Word* /*state*/) { return {}; }
  /// Why each agent cannot move in `state`, which is a stop. Empty if the language cannot say.
  virtual std::vector<Deed> describe_stop(const Word* state) { return describe_waits(state); }
  /// What each agent waits for in `state`, whether or not others can move.
  virtual std::vector<Deed> describe_waits(const Word* /*state*/) { return {}; }
  /// Some step from `from` to `to`, which must exist.
  virtual StepStory describe_step(const Word* from, const Word* to) = 0;
  /// The choice that Stepper::expand() lists at position `index`. By default, the step to its first
  /// outcome.
  virtual StepStory describe_choice(const Word* state, std::size_t index);
  /// In a game: the action that a number among a choice's moves stands for.
  virtual std::string move_name(AgentId /*agent*/, std::uint32_t move) {
    return std::to_string(move);
  }

  /// The state as text that is free of interned ids. Saved evidence holds it, so every later
  /// release must load it, or else outline it.
  virtual std::string save(const Word* state) = 0;
  /// Nothing if `text` is not a state of this model.
  virtual std::optional<State> load(std::string_view text) = 0;
  /// For a language whose states have changed since a release: what properties can see of a state
  /// that this or an earlier release has saved. A saved run is then found again by its outlines.
  virtual std::optional<std::vector<Fact>> outline(std::string_view /*text*/) {
    return std::nullopt;
  }
  /// The group of an outline's facts that no property sees, but that show what a strategy chose.
  static constexpr std::string_view decisions = "decision";
};

}  // namespace doxa
