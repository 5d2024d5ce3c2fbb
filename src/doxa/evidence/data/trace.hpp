#pragma once

#include "doxa/model/evidence.hpp"
#include "doxa/model/story.hpp"

namespace doxa {

/// A location that outlives its source. The file is empty for "nowhere".
struct Place {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// How one fact differs between two states.
struct Change {
  enum class Kind { Added, Removed, Changed };

  Kind kind = Kind::Added;
  Fact fact;           ///< As it is now; for Removed, as it was.
  std::string before;  ///< The old value, for Changed.
};

struct TraceDeed {
  std::string actor;
  std::string text;
  Place place;
  bool names_line = false;
};

/// A state and the step that led to it. In the first of a trace, every fact is Added.
struct TraceStep {
  std::string state;  ///< The portable form, unless that was not asked for.
  std::vector<TraceDeed> deeds;
  std::vector<Message> messages;
  std::vector<std::string> output;
  std::vector<std::string> native_lines;
  std::vector<Change> changes;
};

/// Path::Link in the user's names.
struct TraceLink {
  std::size_t path = 0;
  std::size_t position = 0;
  std::size_t own_position = 0;
  std::vector<std::string> agents;
  bool unrelated = false;
  std::vector<Change> differences;  ///< From the earlier path's state to this path's.
  std::size_t shared = 0;           ///< The two paths open with this many equal states.
};

/// A Path in the user's names, which needs no model to be told.
struct Trace {
  std::vector<TraceStep> steps;
  std::optional<std::size_t> loop;
  /// From the last state back to the one at `loop`. Absent if the loop is a stop that repeats.
  std::optional<TraceStep> loop_step;
  bool stops = false;  ///< No step is possible in the last state.
  std::optional<TraceLink> link;
  std::string note;
  /// The states of `steps` as the model packs them. They mean nothing once the model is gone.
  std::vector<State> states;
  /// If the run stops or loops: the goals that were given up, and what agents wait for in vain.
  std::vector<TraceDeed> stuck = {};
};

/// A ControllerNode with its state in saved form.
struct SavedControllerNode {
  std::string state;
  std::size_t choice = 0;
  std::vector<std::size_t> next;
  bool is_initial = false;
};

/// A Strategy in the user's names. This is the form that is checked.
struct StrategyTable {
  struct Row {
    std::vector<Fact> when;          ///< All the facts of a state, except in a decision list.
    std::vector<std::string> moves;  ///< By member. Empty for one who has no say.
    bool is_follow_up = false;
  };

  std::string goal;
  std::vector<std::string> coalition;
  std::string start;  ///< The state where play begins, in saved form.
  std::vector<Row> rows;
  bool is_decision_list = false;
  bool is_whole = true;
};

/// How far a strategy was found to do what it should.
enum class StrategyCheck {
  Whole,
  TrustsGoal,  ///< Every play, but the goal is more than a fact, and so rests on the engine.
  Partial,     ///< No play that was tried goes wrong, but there are more.
  Unchecked,   ///< In a replay: it was saved only as text, or its property is gone.
};

/// Evidence in the user's names.
struct Explanation {
  std::vector<Trace> traces;
  std::vector<Trace> support =
      {};  ///< Only with their saved states and loops, if those are wanted.
  Omissions omits = {};
  std::optional<StrategyTable> table = {};
  std::vector<SavedControllerNode> controller = {};
  std::vector<std::string> strategy = {};  ///< The table or the controller, one rule a line.
  StrategyCheck strategy_check = StrategyCheck::Whole;
};

}  // namespace doxa
