#pragma once

#include <unordered_map>
#include <vector>

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi::agentspeak {

/// Where the cycle of one agent calls Java. The other side is jason/library/doxa/jason/Hooks.java.
struct JavaRole {
  bool acts = false;
  bool acts_itself = false;  ///< An architecture of the user's sees its actions.
  /// It has Java objects of its own, through which any code can read and change it.
  bool is_exposed = false;
  bool senses = false;  ///< At the start of each cycle.
  bool sends = false;
  bool screens_mail = false;
  bool selects_message = false;
  bool selects_event = false;
  bool selects_option = false;
  bool selects_result = false;
  bool selects_intention = false;
  bool has_world = false;    ///< Some Java runs in its system.
  bool has_session = false;  ///< With CArtAgO: see artifact_events.cpp.
  unsigned sights = 0;       ///< What its Java code can see, as Sights::Kind.
  std::vector<Term> tools;   ///< The classes of its internal actions and functions.
};

/// By the agents' names.
using JavaRoles = std::unordered_map<Term, JavaRole>;

}  // namespace doxa::bdi::agentspeak
