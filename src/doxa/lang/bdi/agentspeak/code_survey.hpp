#pragma once

#include <unordered_set>
#include <vector>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/outlook.hpp"

namespace doxa::bdi::agentspeak {

/// Whether the annotations of a literal could match a source.
bool may_ask_source(const Forms& forms, Term literal);

/// What some plans, rules or deeds can do, read off their text.
struct CodeSurvey {
  CodeSurvey() = default;
  CodeSurvey(const Forms& forms, Term code);

  void add(const CodeSurvey& other);

  Contacts contacts;
  std::vector<Wording::Message> messages;
  std::unordered_set<Term> names;  ///< Of every atom and structure in it.
  /// Those of the literals that may ask for a source.
  std::unordered_set<Term> sourced;
  bool inspects_goals = false;
  bool runs_any_code = false;
  bool posts_any_goal = false;
  bool uses_any_belief = false;  ///< It asks or changes one that is a variable.
  bool listens = false;          ///< It may wait for a condition or an event.
  bool makes_code = false;
  bool makes_strings = false;
  bool cuts_strings = false;  ///< If it is given any.
  bool stops_agents = false;
};

}  // namespace doxa::bdi::agentspeak
