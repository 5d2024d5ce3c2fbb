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
class Policy {
 public:
  virtual ~Policy() = default;

  /// The memory on coming to a state. At the start there is none before.
  virtual Word remember(std::optional<Word> memory, const Word* state) = 0;
  /// The positions of the choices among `steps` that it allows. If there are none, any may be made.
  virtual std::vector<std::size_t> choose(const Word* state, Word memory,
                                          const StepList& steps) = 0;
  /// Otherwise play is not followed past a state for which it allows no choice.
  virtual bool is_whole() const { return true; }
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
    const Word* state = nullptr;
    Status status = Status::Pending;
    std::vector<Choice> choices = {};
    bool is_stuck = false;  ///< The model has no choice to make here.
  };

  struct Rules {
    Aim aim;
    /// False only where the formula surely is.
    std::function<bool(const Formula&, const Word* state)> may_hold;
    bool stops_repeat = false;
    bool is_fair = false;    ///< A run that has lost goes on, since it may yet be unfair.
    std::size_t effort = 0;  ///< The most words of states and moves that may be listed.
    std::size_t movers = 0;  ///< The moves in a choice.
    std::optional<State> start = {};
    bool starts_anywhere = true;  ///< Play begins in every initial state too.
  };

  struct Value {
    double value = 0;
    bool may_be_more = false;  ///< Iteration may have stalled below the true value.
  };

  std::vector<Node> nodes;  ///< The starts come first.
  std::size_t start_count = 0;
  bool is_complete = true;
  /// Each is a state, then the memory, the status and the steps taken.
  std::unique_ptr<Interner> keys = std::make_unique<Interner>();
};

Play play_out(const Play::Rules& rules, Policy& policy, Stepper& stepper, Budget& budget);

/// Whether a run can stay among the `alive` nodes for ever, and meet each condition again and
/// again.
bool has_fair_cycle(const Play& play, std::vector<bool> alive,
                    const std::vector<std::vector<bool>>& conditions);

/// At the first node: the probability of coming to `target`, or the cost of that. Outcomes without
/// weights serve the extremum, as engines assume, and free choices oppose it. Nothing if iteration
/// does not settle.
std::optional<Play::Value> value_of(const Play& play, Play::Status target, bool is_cost,
                                    bool maximises, Budget& budget);

}  // namespace doxa
