#pragma once

// What an environment gives the system. Its state, the world, is one term. As for an Agent, every
// member must be a pure function that is safe under threads, and may throw a Fault. The defaults
// are those of an environment in which nothing happens.

#include <cstdint>
#include <string>
#include <vector>

#include "doxa/base/diagnostics.hpp"
#include "doxa/lang/bdi/agent.hpp"
#include "doxa/lang/bdi/field_test.hpp"

namespace doxa::bdi {

/// One decision on the way to an outcome: which option was taken, and its weight among its
/// siblings. The options of a free choice all weigh 0.
struct Draw {
  Word option = 0;
  std::uint64_t weight = 0;
  double likelihood = 0;  ///< In a free choice, what a random run goes by; 0 for no preference.
  /// It decides only the order of steps, such as which thread goes on. A race can turn on it.
  bool is_order = false;
};

struct Outcome {
  Term world = no_term;
  /// The action with its results bound, or no_term to leave it to the default actions.
  Term result = no_term;
  bool failed = false;
  /// Wakes every agent, and lets the scheduler switch. A change of the world implies it.
  bool stirs = false;
  /// Agents that look at their percepts again even if those have not changed.
  std::vector<Term> refreshed;
  std::vector<Letter> letters;
  /// Outcomes that share their first draws must be adjacent. Several outcomes without any draws are
  /// a free choice.
  std::vector<Draw> draws;
  std::vector<std::string> output;
  std::vector<Deed> story;
  /// (agent, action), if that takes effect now although the agent asked for it earlier.
  Term performed = no_term;
  std::vector<Hazard> warnings;
  /// It goes wrong this way, and has no world.
  std::shared_ptr<const Hazard> hazard;
};

/// Outcomes that their environment may remember.
using SharedOutcomes = std::shared_ptr<const std::vector<Outcome>>;

class Dispatcher;

class Environment {
 public:
  struct Traits {
    bool takes_turns = false;
    bool carries_letters = false;  ///< Otherwise carry() is never called.
    bool has_probabilities = false;
    bool has_fields = false;            ///< Those are what describe() gives, and not facts.
    bool hides_percepts = false;        ///< Agents come by some that percepts() does not give.
    bool has_inputs = false;            ///< Otherwise redraw() is never called.
    bool inputs_come_any_time = false;  ///< Otherwise only between an agent's actions.
    bool holds_up_agents = false;       ///< An agent that is awake may have no step.
    bool keeps_time = false;            ///< Otherwise alarm() is never called.
    bool can_neglect = false;           ///< Otherwise neglects() is never called.
  };

  virtual ~Environment() = default;

  virtual Traits traits() const { return {}; }
  /// See dispatcher.hpp.
  virtual const Dispatcher* dispatcher() const { return nullptr; }
  /// The worlds in which a run can start.
  virtual std::vector<Outcome> start(const Context& /*context*/) const {
    return {Outcome{.world = known::none}};
  }
  /// The set (see term_set.hpp) of what `context.self` perceives.
  virtual Term percepts(Term /*world*/, const Context& /*context*/) const { return known::tuple; }
  /// Performs an action of `context.self`. There is at least one outcome.
  virtual std::vector<Outcome> act(Term world, Term /*action*/, const Context& /*context*/) const {
    return {Outcome{.world = world}};
  }
  /// Runs code for `context.self` in the middle of its step. The request and each outcome's result
  /// are a matter between the two. There is at least one outcome.
  virtual SharedOutcomes call(Term /*world*/, Term /*request*/, const Context& /*context*/) const {
    throw Fault::error("this environment runs no code for its agents");
  }
  /// Takes a letter from `context.self`. Only an outcome's own letters arrive.
  virtual std::vector<Outcome> carry(Term world, const Letter& letter,
                                     const Context& /*context*/) const {
    return {Outcome{.world = world, .letters = {letter}}};
  }
  /// A step of the environment's own; none if it has nothing to do. `idle` says that all agents
  /// sleep, and the run then ends if there is none.
  virtual std::vector<Outcome> turn(Term /*world*/, bool /*idle*/,
                                    const Context& /*context*/) const {
    return {};
  }

  /// The ways in which the inputs of `context.self` may change while it does nothing. `idle` is as
  /// for turn().
  virtual std::vector<Outcome> redraw(Term /*world*/, bool /*idle*/,
                                      const Context& /*context*/) const {
    return {};
  }

  /// As for an Agent. It is 0 while the environment has something to do.
  virtual std::optional<double> alarm(Term /*world*/) const { return std::nullopt; }
  virtual Term after_time(Term world, double /*passed*/, const Context& /*context*/) const {
    return world;
  }
  /// Whether its last turn passed over the work that has waited longest. A fair run does not do so
  /// for ever.
  virtual bool neglects(Term /*world*/) const { return false; }

  /// Throws InputError if satisfies() can make no sense of the pattern.
  virtual void check_pattern(Term pattern, const Location& where, const Context& context) const {
    if (FieldTest::unpack(context.terms, pattern)) {
      throw InputError(Diag::UnknownName, where, "only an environment in Java has fields",
                       "Fact(f) asks about the facts of an .env file");
    }
  }
  /// The meaning of the atom Fact(pattern), and of a packed FieldTest.
  virtual bool satisfies(Term /*world*/, Term /*pattern*/, const Context& /*context*/) const {
    return false;
  }
  virtual std::vector<Fact> describe(Term /*world*/, const Context& /*context*/) const {
    return {};
  }
  /// The worlds that have been met so far, each as one word, for telling why a space is large.
  virtual const Interner* worlds_met() const { return nullptr; }
  /// Whether a term from a saved result has the shape that the other members rely on.
  virtual bool is_state(Term /*world*/, const Context& /*context*/) const { return true; }
  /// A term for the world that means the same in another process.
  virtual Term saved(Term world, const Context& /*context*/) const { return world; }
  /// The way back; no_term if it is none of ours.
  virtual Term loaded(Term saved, const Context& context) const {
    return is_state(saved, context) ? saved : no_term;
  }
  /// Whether some instance of `action` means anything here. If not, the user is warned.
  virtual bool defines(Term /*action*/, const Context& /*context*/) const { return true; }
  /// For an action that it does not define: one that it does and that was surely meant, or no_term.
  virtual Term intended_action(Term /*action*/, const Context& /*context*/) const {
    return no_term;
  }
  /// For reductions, as are the next three. Without it, every name may come to every agent.
  virtual std::optional<Wording> wording(const Context& /*context*/) const { return std::nullopt; }
  virtual FactAccess access(FactAccess::Occasion /*occasion*/, Term /*subject*/,
                            const Context& context) const {
    const Term anything = context.terms.variable(0);
    return {true, {anything}, {anything}, {anything}, true};
  }
  /// The parts of the world whose names may come to an agent that does not hold them.
  virtual std::vector<Term> revealed(Term world, const Context& /*context*/) const {
    return {world};
  }
  /// Whether its world is a set of facts, and it treats the names of agents alike, but for those
  /// that it spells and where it tells Terms::watch().
  virtual bool can_be_renamed(const Context& /*context*/) const { return false; }
  /// As for an Agent. By default it can show or send anything.
  virtual Potential potential(const Context& context) const {
    const Term anything = context.terms.variable(0);
    Potential all = unlimited_potential(context.terms);
    all.productions.push_back(
        {.gives = {{Occurrence::Kind::Percept, anything}, {Occurrence::Kind::Fact, anything}}});
    return all;
  }
};

}  // namespace doxa::bdi
