#pragma once

#include <memory>
#include <vector>

#include "doxa/lang/bdi/environment.hpp"
#include "doxa/lang/bdi/terms/solver.hpp"

namespace doxa::bdi::env {

struct Effect;
using Effects = std::vector<Effect>;

struct Effect {
  enum class Kind {
    Add,     ///< The fact `term`.
    Remove,  ///< Every fact that unifies with `term`.
    Fail,
    Deliver,  ///< The letter that the clause handles.
    Send,     ///< The packed letter `term`.
    Print,    ///< The arguments of `term`.
    Redraw,   ///< All inputs.
    Refresh,  ///< The percepts of the agent or group `term`; of all if it is no_term.
    Choose,   ///< One of `branches`.
    Pick,     ///< One solution of `query`; those that agree on `term` count as one.
    If,       ///< The first of `branches` if `query` has a solution, otherwise the second.
    ForAll,   ///< The one branch, for each solution of `query`.
  };

  Kind kind = Kind::Add;
  Term term = no_term;
  Term query = known::succeed;
  std::vector<Effects> branches;
  std::vector<std::uint64_t> weights;  ///< Of the branches of a Choose; empty if it is free.
  Location location;
};

/// A percept rule, or what to do for an action, a letter or a turn. Its terms share their
/// variables.
struct Clause {
  /// What a percept rule shows is in `shown`. The head is (agent) for it, (agent, action) for an
  /// action, and a packed letter for a message.
  Term head = known::none;
  Term shown = no_term;
  Term guard = known::succeed;
  Effects effects;
  Term variables = known::tuple;  ///< All of them, as a tuple.
  bool only_when_idle = false;
  Location location;
};

/// Facts or letters that the environment may offer or withhold at will.
struct InputClause {
  std::vector<Term> items;  ///< Each stands for its instances under the solutions of `guard`.
  Term guard = known::succeed;
  bool exactly_one = false;
  bool are_letters = false;
  std::vector<Term> recipients;  ///< Their actions draw it afresh. Empty for all agents.
  Location location;
};

/// An .env file.
struct Script {
  std::vector<Term> facts;
  Rules rules;
  std::vector<Clause> starts;
  std::vector<Clause> percepts;
  std::vector<Clause> actions;
  std::vector<Clause> messages;
  std::vector<Clause> turns;
  std::vector<InputClause> inputs;
  Term done = known::fail;
  bool has_weights = false;
};

/// The name of the predicate (group or agent, agent), for each agent and each member of a group.
inline constexpr std::string_view membership_name = "in_group";

/// The environment that an .env file describes. Its world is a set of ground facts.
std::shared_ptr<const Environment> make_scripted_environment(Script script);
Potential potential_of(const Script& script, Terms& terms);

}  // namespace doxa::bdi::env
