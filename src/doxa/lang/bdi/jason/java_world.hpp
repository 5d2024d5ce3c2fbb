#pragma once

#include <memory>

#include "doxa/java/program.hpp"
#include "doxa/lang/bdi/environment.hpp"

namespace doxa::bdi::jason {

/// How a linked project starts, and what its code can do.
struct Launch {
  Term argument = no_term;  ///< Of Platform.start().
  Location named_at;
  Environment::Traits traits;
  bool stops_agents = false;
  /// Whether the environment's code gives any sign of knowing the action with this name.
  std::function<bool(std::string_view)> knows_action;
  /// Otherwise it treats all actions alike, and implements those for which it does anything.
  bool tells_actions_apart = true;
};

/// `makers` are expressions, one for each class that the launch names by its number.
std::string entry_source(const std::vector<std::string>& makers);

/// All the Java of a Jason project, as the world of its agents.
std::shared_ptr<const Environment> make_java_world(std::unique_ptr<const java::Program> program,
                                                   Launch launch, Terms& terms);

}  // namespace doxa::bdi::jason
