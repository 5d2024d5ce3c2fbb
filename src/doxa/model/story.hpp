#pragma once

#include <string>
#include <vector>

#include "doxa/base/source.hpp"
#include "doxa/model/truth.hpp"

namespace doxa {

/// One part of a state in the user's own names. Reports show the facts that changed at each step.
struct Fact {
  std::string owner;  ///< The agent; empty for what is shared, or where there is only one agent.
  std::string group;  ///< The sort of fact, such as "belief" or "intention"; empty for a variable.
  std::string name;
  std::string value;  ///< Empty for a fact that is only present or absent, such as a belief.

  auto operator<=>(const Fact&) const = default;
};

struct Message {
  std::string sender;
  std::string receiver;
  std::string content;
};

/// What one agent did in a step.
struct Deed {
  std::string actor;  ///< Empty where there is only one agent.
  std::string text;   ///< Follows the actor's name: "takes the plan on line 7".
  Location location;
  bool names_line = false;  ///< The text does so itself, and the terminal need not add it.
  /// It gives up a goal for good, which is worth saying again where the run ends.
  bool is_setback = false;
};

/// A step in the user's own names.
struct StepStory {
  std::vector<Deed> deeds;
  std::vector<Message> messages;
  std::vector<std::string> output;  ///< Lines that the program itself prints.
  /// For a language whose users know a trace format: its lines for this step, which the terminal
  /// shows in place of the deeds and the changed facts.
  std::vector<std::string> native_lines;
};

/// A fact about a model that is no property, such as a plan that never fires.
struct Finding {
  std::string kind;                                    ///< A key for programs: "unused plan".
  std::string subject;                                 ///< What it is about, in the user's names.
  std::string text;                                    ///< The sentence for people.
  std::vector<std::pair<std::string, Truth>> answers;  ///< Such as {"can succeed", True}.
  Location location;
};

}  // namespace doxa
