#pragma once

// MCAPL does not rename the unbound variables of a message, and each `_` of a program has a name of
// its own. A state of doxa's has no names, so a send is a fault if they could matter.

#include <set>
#include <string>
#include <vector>

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi::goal {

/// A send, as it is written.
struct Sending {
  Term force = known::none;
  Term message = known::none;  ///< As received/2 has it.
  /// As in an ActionRule, but no_term for a variable that a condition can bind, or tie to another.
  std::vector<Term> names;
  bool meets_itself = false;  ///< A condition that leads to it can match its message.
  bool has_twin = false;      ///< Another place in the program can send the same with another `_`.
};

/// A condition or precondition that tests received/2.
struct Reading {
  std::vector<Term> patterns;  ///< For the message.
  std::vector<Term> names;     ///< As in an ActionRule.
  /// Of every variable that can share a unifier with it, less the digits that a renaming appends.
  std::set<std::string> stems;
  bool is_listed = false;
};

struct Correspondence {
  std::vector<Sending> sendings;
  std::vector<Reading> readings;
};

/// Throws a Fault if the names could matter. `all` is that of all programs together, `values` are
/// those of the rule's variables, and `is_repeat` says that the agent has sent the like before.
void check_open_message(Terms& terms, const Correspondence& all, const Sending& sending,
                        Term values, bool is_repeat);

}  // namespace doxa::bdi::goal
