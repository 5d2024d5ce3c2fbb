#pragma once

#include <unordered_map>
#include <vector>

#include "doxa/lang/bdi/dispatcher.hpp"
#include "doxa/lang/bdi/system/turns.hpp"

namespace doxa::bdi {

/// The part of a TurnMaker for a system with a Dispatcher. There each turn depends on the world, so
/// this remembers by itself what an agent does with an input, which does not.
class DispatchedTurns {
 public:
  explicit DispatchedTurns(const MultiAgentSystem& mas)
      : mas_(mas), terms_(mas.terms()), dispatcher_(*mas.dispatcher()) {}

  Turn agent_turn(Word config_id, Term world, bool narrate);
  /// With no_term for the world, the start.
  Turn environment_turn(Term world, bool narrate);

 private:
  struct Step {
    Move move;
    Word config_word = 0;
    Term last_action = no_term;
  };
  struct Outset {
    Configuration config;
    Term believed = no_term;  ///< no_term if the agent does not sense.
  };
  /// A transition in the making.
  struct Branch {
    Term world = no_term;
    Term last_action = no_term;
    std::vector<Draw> draws;
    StepStory story;
  };

  /// Calls `go_on` with the branch after each reply, and with the reply. Hazards and Faults
  /// become the turn's, at `where` if they have no place.
  template <typename GoOn>
  void follow(const Branch& before, const Replies& replies, const Location& where,
              const GoOn& go_on);
  template <typename Moves>
  void follow_moves(const Branch& before, Term local, Term stimulus, const Moves& find_moves);
  void send_from(std::size_t index, const std::vector<Letter>& letters, Branch branch,
                 const Step& step);
  void act(const Branch& branch, const Step& step);
  void end_step(const Branch& branch, const Step& step);
  void finish(Branch branch, Word config_word, const Reply& last);
  void add_story(Branch& branch, const Reply& reply) const;
  void tell(Branch& branch, std::string text, const Location& where) const;
  std::vector<Letter> to_each_receiver(const std::vector<Letter>& letters) const;

  const MultiAgentSystem& mas_;
  Terms& terms_;
  const Dispatcher& dispatcher_;
  std::unordered_map<Word, Outset> outsets_;
  /// By agent, then by the local state and the input or the result of an action.
  std::unordered_map<Word, std::unordered_map<std::uint64_t, std::vector<Step>>> steps_;
  std::size_t remembered_ = 0;

  // The turn that is being made.
  Turn turn_;
  Word process_ = 0;
  std::optional<Context> context_;
};

}  // namespace doxa::bdi
