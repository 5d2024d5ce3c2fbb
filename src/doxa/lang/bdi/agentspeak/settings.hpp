#pragma once

#include <compare>
#include <map>
#include <string>

#include "doxa/base/source.hpp"

namespace doxa::bdi::agentspeak {

/// What the options of an agent change in its reasoning cycle.
struct Settings {
  bool requeues = false;         ///< An event from outside that finds no plan is queued again.
  bool retrieves = false;        ///< A plan is to be chosen even where none applies.
  bool has_new_focus = false;    ///< +b and -b are as ++b and --b.
  bool reuses_frames = true;     ///< For a goal that recurs as the last deed of its own plan.
  bool tests_all_plans = false;  ///< Before it takes the first.
  /// An execution control starts each cycle. Every message then goes to a plan for kqml_received.
  bool is_controlled = false;

  auto operator<=>(const Settings&) const = default;
};

/// `options` are those of the agent that is declared at `where`. Any that Jason does not know is a
/// parameter for Java code. Throws InputError for one that doxa does not have.
Settings settings_of(const std::map<std::string, std::string>& options, bool is_controlled,
                     const Location& where);

}  // namespace doxa::bdi::agentspeak
