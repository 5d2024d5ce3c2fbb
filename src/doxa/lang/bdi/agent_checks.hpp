// What a language gives so that its agents get the built-in checks. Its steps also raise mishaps,
// as warnings of their moves, while Context::checks is set.
#pragma once

#include "doxa/lang/bdi/agent.hpp"
#include "doxa/model/inspector.hpp"

namespace doxa::bdi {

/// Its members are pure, as an Agent's are. The system fills in the names of agents and programs.
class AgentChecks {
 public:
  struct Hold {
    Term identity = no_term;  ///< Tells it from the other holds of the agent, and lasts with it.
    Deed deed;
  };

  virtual ~AgentChecks() = default;

  /// Equal for agents that run the same text.
  virtual const void* program() const = 0;
  /// Whether its actions fail if there is no environment. Otherwise none is expected to be defined.
  virtual bool needs_environment() const = 0;
  /// False only if nothing in its program could ever take or read such a message.
  virtual bool takes(Term force, Term content) const = 0;
  /// Where its program has the plan that the language knows by this term, if it has.
  virtual Location plan_at(Term /*site*/) const { return {}; }
  /// What its intentions wait for without a limit.
  virtual std::vector<Hold> holds(Term local, const Context& context) const = 0;
  virtual FinalFacts final_facts(Term local, const Context& context) const = 0;
};

/// What a step may ask of the rest of the system, to tell whether it is a mishap.
class Surroundings {
 public:
  virtual ~Surroundings() = default;

  /// As in AgentChecks. True for a name that no single agent has.
  virtual bool takes(Term receiver, Term force, Term content) const = 0;
  /// The same in any program, for a plan that another agent has taught.
  virtual Location plan_at(Term site) const = 0;
  /// False only if there is an environment, and it is known to lack the action.
  virtual bool implements(Term action, const Context& context) const = 0;
};

}  // namespace doxa::bdi
