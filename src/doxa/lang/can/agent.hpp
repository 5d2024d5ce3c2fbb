#pragma once

#include "doxa/lang/can/layout.hpp"
#include "doxa/lang/can/rules.hpp"

namespace doxa::can {

/// One outcome of one choice in a state, with all that there is to say of it.
struct Transition {
  Layout::Words next{};
  Step step;              ///< Of the environment's moves, only `continues` and `odds` are set.
  Word intention = none;  ///< The term that moves; none if the environment does.
  Word update = none;     ///< None also if the environment does nothing.
  Word outcome = none;    ///< Of the update; none if chance has yet to pick it.

  bool is_up_to_environment = false;
};

/// The semantics of whole states, with no bound on their growth. Each thread has its own.
class Agent {
 public:
  explicit Agent(Layout& layout)
      : layout_(layout), program_(layout.terms.program), rules_(layout.terms) {}

  /// Valid until the next call.
  const std::vector<Transition>& transitions(const Word* state);
  /// Those in which one member of the state moves, if it is the agent's turn.
  const std::vector<Transition>& transitions_of(const Word* state, Word intention);
  Rules& rules() { return rules_; }

 private:
  void list_intentions(const Layout::Words& state);
  void list_intention(const Layout::Words& state, Word term);
  void list_environment(const Layout::Words& state);
  void list_outcomes(const Layout::Words& state, Word update, bool by_chance);

  Layout& layout_;
  const Program& program_;
  Rules rules_;
  std::vector<Transition> listed_;
  std::vector<Word> scratch_;
};

}  // namespace doxa::can
