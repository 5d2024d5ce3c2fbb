#pragma once

// A small language in the style of 3APL, over ground terms.
//
//   capabilities  {hungry} eat {not hungry, fed}.     precondition, name, effects
//   beliefs       hungry.
//   goals         fed.
//   goal_rules    fed <- hungry | {cook; eat}.        goal, guard, plan
//   repair_rules  eat <- not cooked | {cook; eat}.    a step that is stuck, guard, its replacement
//
// A step is a capability, send(Agent, Content), or else an action in the environment.

#include <vector>

#include "doxa/lang/bdi/plugin.hpp"

namespace triple {

using doxa::bdi::Term;

struct Literal {
  Term atom = doxa::bdi::no_term;
  bool positive = true;
};

using Literals = std::vector<Literal>;

struct Capability {
  Literals precondition;
  Term name = doxa::bdi::no_term;
  Literals effects;
};

struct Rule {
  doxa::Location location;
  Term head = doxa::bdi::no_term;
  Literals guard;
  std::vector<Term> plan;
};

struct Program {
  std::vector<Capability> capabilities;
  std::vector<Term> beliefs;
  std::vector<Term> goals;
  std::vector<Rule> goal_rules;
  std::vector<Rule> repair_rules;
};

/// Throws doxa::InputError.
Program read_program(const doxa::Source& source, doxa::bdi::Terms& terms,
                     doxa::Diagnostics& diagnostics);

}  // namespace triple
