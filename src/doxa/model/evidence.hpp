#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/logic/formula.hpp"
#include "doxa/model/step_sink.hpp"

namespace doxa {

/// A run, or the start of one.
struct Path {
  /// How a path hangs from an earlier one in the same evidence.
  struct Link {
    std::size_t path = 0;
    std::size_t position = 0;      ///< The state of the earlier path that this one is about.
    std::size_t own_position = 0;  ///< The state of this path that answers to it.
    /// These agents, with their views pooled, cannot tell the two states apart. If there are none,
    /// the states are equal (another way on from there), unless `unrelated` is set.
    std::vector<AgentId> agents;
    bool unrelated = false;  ///< Any reachable state would do, as for Op::Obliged.
  };

  /// Each is a successor of the one before. The first is initial or, in support, on an earlier
  /// path.
  std::vector<State> states;
  /// The position that follows the last state for ever. Where stops repeat, a stop follows itself.
  std::optional<std::size_t> loop;
  std::optional<Link> link;
  std::string note;         ///< What the path shows, in plain words. May be empty.
  bool is_support = false;  ///< It completes the proof, and is checked but not told.
};

/// What a proof leaves out, since finding it would have cost too much.
struct Omissions {
  bool side_runs = false;      ///< Those for some claims inside a modal operator or a quantifier.
  bool continuations = false;  ///< That finite paths can go on for ever, and fairly.
};

/// How a coalition wins a game. Play begins in the state of the first rule.
struct Strategy {
  struct Rule {
    State state;
    /// In a decision list: the rule is for all states that agree with `state` on these variables.
    std::vector<std::uint32_t> variables;
    std::vector<std::uint32_t> moves;  ///< By AgentId, as among a choice's moves.
    /// For a goal "next": the rule is for the later steps, in which fairness is still at stake.
    bool is_follow_up = false;
  };

  std::vector<AgentId> coalition;
  std::vector<Rule> rules;
  bool is_decision_list = false;  ///< The first rule that applies is meant.
  bool is_whole = true;           ///< Otherwise play reaches states whose rules are left out.
  std::string goal = {};          ///< The part of the property that it wins, as printed.
};

/// What a lone chooser does in one state, with one memory of the past.
struct ControllerNode {
  State state;
  std::size_t choice = 0;  ///< Its position among those that Stepper::expand() lists.
  /// The nodes for the choice's outcomes. After an outcome that has none, any choice will do.
  std::vector<std::size_t> next;
  bool is_initial = false;
  /// The steps taken, if the property bounds them, and otherwise the state of its monitor.
  std::size_t memory = 0;
};

/// Why a verdict is what it is: the first path is the run, and the others explain its states.
struct Evidence {
  std::vector<Path> paths;
  Omissions omits = {};
  std::optional<Strategy> strategy = {};
  /// A winning or best way of choosing. It may have no node, if there is never a choice.
  std::optional<std::vector<ControllerNode>> controller = {};
};

/// More side paths would hide the run that they explain.
inline constexpr std::size_t most_paths_told = 6;

}  // namespace doxa
