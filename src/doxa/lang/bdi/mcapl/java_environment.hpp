#pragma once

#include <memory>
#include <vector>

#include "doxa/java/program.hpp"
#include "doxa/lang/bdi/environment.hpp"

namespace doxa::bdi::mcapl {

/// How a linked environment is to run. What no user's file mentions is left out of the state.
struct Launch {
  std::vector<std::pair<std::string, McaplClass>> agents;
  std::vector<std::pair<std::string, std::string>> settings;
  Location named_at;
  bool obeys_scheduler = true;  ///< Otherwise whoever is awake may move.
  bool keeps_mover = false;     ///< doxa's scheduler is on-change.
  bool has_own_done = true;
  bool mentions_last_action = true;
  bool mentions_resuming = true;
  bool has_own_percepts = true;
  bool mentions_changing_terms = true;
  bool mentions_chance = true;
};

/// The program's entry source is that of calls.hpp. Runs the environment's start.
/// The Java source of the entry points, for an environment of this class.
std::string entry_source(std::string_view class_name);

std::shared_ptr<const Environment> make_java_environment(
    std::unique_ptr<const java::Program> program, Launch launch, Terms& terms);

}  // namespace doxa::bdi::mcapl
