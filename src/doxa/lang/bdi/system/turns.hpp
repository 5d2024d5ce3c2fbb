#pragma once

#include <unordered_map>
#include <vector>

#include "doxa/lang/bdi/system/multi_agent_system.hpp"

namespace doxa::bdi {

/// Something that reaches an agent from outside.
struct Stimulus {
  enum class Kind { Letter, Percepts, Time };
  AgentId agent = 0;
  Kind kind = Kind::Letter;
  Term term = no_term;  ///< A packed letter, the set of its percepts, or how much time passed.
};

/// One way in which a process's step changes a global state.
struct Transition {
  Word config_word = 0;        ///< The mover's, before any stimulus reaches it.
  Term world = no_term;        ///< no_term if the step never looked at the world.
  Term last_action = no_term;  ///< no_term if it stays as it was.
  bool yields = false;         ///< The scheduler "on change" may switch.
  bool stirs = false;          ///< Every agent is woken.
  bool uses_world = false;     ///< Otherwise its turn has it in every world.
  std::vector<Stimulus> stimuli;
  std::vector<Draw> draws;
  std::unique_ptr<StepStory> story;  ///< Only if asked for.
};

/// All the ways in which one step of a process can go.
struct Turn {
  struct PlacedMishap {
    Hazard hazard;
    std::size_t transition = 0;  ///< One in which it happens.
  };

  std::vector<Transition> transitions;
  std::vector<Hazard> hazards;
  /// Warnings, and steps that are left out. A random run goes on among those that are there.
  std::vector<Hazard> caveats;
  std::vector<PlacedMishap> mishaps;  ///< Those among the caveats, as often as they happen.
  bool uses_world = false;            ///< Otherwise it is the same in every world.
  // The rest is what an agent's step has touched.
  bool senses = false;
  bool ignores_later_mail = false;  ///< As in Move.
  bool is_carried = false;          ///< The environment has handled a letter.
  std::vector<Term> actions;        ///< With known::none for a call of the environment.
  std::uint64_t site = 0;           ///< As in Footprint.

  bool exists() const { return !transitions.empty() || !hazards.empty(); }
  /// It belongs to the transition that is added next.
  void add_caveat(const Hazard& caveat);
  void add_caveats(const Move& move);
};

/// What D(agent, f) sees after the move of `context.self`, or no_term if that stays as it was.
Term last_action_in(const Move& move, const Context& context);
/// With an `actor`, the new deeds become that one's.
void extend_story(StepStory& story, const StepStory& more, const std::string& actor = {});
std::string sending_text(const MultiAgentSystem& mas, const Letter& letter);
/// `result` is no_term if the action fails.
std::string action_text(const Terms& terms, Term action, Term result);

class DispatchedTurns;

/// Runs agents and the environment against each other. This is the slow path, which a TurnCache
/// takes once for each configuration and world. Faults become the turn's hazards.
class TurnMaker {
 public:
  explicit TurnMaker(const MultiAgentSystem& mas);
  ~TurnMaker();

  Turn agent_turn(Word config_id, Term world, bool narrate);
  Turn environment_turn(Term world, bool idle, bool narrate);
  /// The changes that the agent's inputs can make by themselves; for MultiAgentSystem::size(), the
  /// step in which all stay as they are.
  Turn input_turn(AgentId agent, Term world, bool idle, bool narrate);
  /// Lets time pass up to the first alarm of these sleeping agents or the world, if there is one.
  Turn clock_turn(std::span<const Word> config_words, Term world, bool narrate);
  /// How the environment starts. The stimuli hold the first percepts and letters.
  Turn start_turn(bool narrate);

  /// Each agent's set of percepts.
  std::span<const Term> percepts(Term world);
  /// The configuration's word after the stimulus has reached it. Throws a Fault if its mailbox
  /// overflows.
  Word receive(Word config_id, const Stimulus& stimulus) const;
  /// Whether the agent, woken without a stimulus, would only fall asleep again.
  bool is_idle(Word config_id) const;

 private:
  /// A transition in the making.
  struct Branch {
    Configuration config;
    Term world = no_term;
    Term last_action = no_term;
    bool sleeps = false;
    bool yields = false;
    bool stirs = false;
    bool uses_world = false;
    std::vector<Stimulus> letters;
    std::vector<Term> refreshed;
    std::vector<Draw> draws;
    StepStory story;
  };

  void begin(Word process, Term world, bool narrate);
  template <typename Work>
  void guard(const Work& work);
  /// The turn with a transition for each outcome of a step of the environment.
  template <typename Outcomes>
  Turn turn_from(const Branch& start, const Outcomes& find_outcomes);
  void follow_moves(const Branch& before, const std::vector<Move>& moves, std::size_t depth);
  void follow_move(Branch branch, const Move& move, std::size_t depth);
  void follow_action(const Branch& branch, const Move& move, std::size_t depth);
  std::vector<Branch> send(std::vector<Branch> branches, const Letter& letter);
  Branch after(Branch branch, std::span<const Outcome> outcomes, std::size_t index);
  void post(Branch& branch, const Letter& letter) const;
  void tell(Branch& branch, std::string text, const Location& where) const;
  void finish(Branch branch);

  const MultiAgentSystem& mas_;
  Terms& terms_;
  std::unordered_map<Term, Term> percepts_;
  std::unique_ptr<DispatchedTurns> dispatched_;  ///< Null without a Dispatcher.

  // The turn that is being made.
  Turn turn_;
  Word process_ = 0;
  Configuration unread_;  ///< The agent, before it is given its input.
  Term world_ = no_term;
  bool narrate_ = false;
};

}  // namespace doxa::bdi
