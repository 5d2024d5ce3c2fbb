#pragma once

#include <functional>

#include "doxa/base/interner.hpp"
#include "doxa/model/state_space.hpp"

namespace doxa {

/// What a strategy is for, in one form: `way U goal` or, if it lasts, `way R goal`.
struct Aim {
  Formula way;
  Formula goal;
  bool lasts = false;
  Formula recurring;  ///< Must be met again and again, in an aim that lasts.
  bool is_next = false;
  std::optional<std::uint64_t> steps;

  /// Of a CanForce or a Measure. Nothing if its operand has another form.
  static std::optional<Aim> of(const Formula& formula);
  bool is_plain() const { return way.is_propositional() && goal.is_propositional(); }
};

/// A strategy, as play sees it.
struct Policy {
  static constexpr Word at_start = ~Word{0} - 1;

  /// The memory on coming to a state.
  std::function<Word(Word memory, const Word* state)> remember;
  /// The choices among `steps` that it allows. If there are none, any may be made.
  std::function<std::vector<std::size_t>(const Word* state, Word memory, const StepList& steps)>
      choose;
  /// Otherwise play is not followed past a state for which it has no choice.
  bool is_whole = true;
};

/// All the runs that follow a policy, up to where the aim is settled.
struct Play {
  enum class Status : Word { Pending, Won, Lost };

  struct Choice {
    double cost = 0;
    /// Nodes with their probabilities, which are 0 where the environment picks.
    std::vector<std::pair<Word, double>> outcomes;
  };

  struct Node {
    Status status = Status::Pending;
    std::vector<Choice> choices;
    bool is_stuck = false;  ///< The model has no choice to make here.
  };

  struct Rules {
    Aim aim;
    Policy policy;
    /// False only where the formula surely is.
    std::function<bool(const Formula&, const Word* state)> may_hold;
    bool stops_repeat = false;
    bool is_fair = false;    ///< A run that has lost goes on, since it may yet be unfair.
    std::size_t effort = 0;  ///< The most words of states that may be listed.
  };

  /// Play begins in `start`, or else in every initial state.
  Play(const Rules& rules, Stepper& stepper, const std::optional<State>& start, Budget& budget);

  const Word* state(Word node) const { return keys[node].data(); }

  std::vector<Node> nodes;  ///< The starts come first.
  std::size_t start_count = 0;
  bool is_complete = true;
  Interner keys;  ///< Each is a state, the memory, the status and the steps taken.
};

}  // namespace doxa
