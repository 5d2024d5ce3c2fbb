#pragma once

#include <string>
#include <vector>

#include "doxa/lang/bdi/agentspeak/project.hpp"

namespace doxa::bdi::jacamo {

struct ArtifactEntry {
  std::string name;
  agentspeak::NamedClass type;
};

struct WorkspaceEntry {
  std::string name;
  std::vector<ArtifactEntry> artifacts;
};

struct Focus {
  std::string workspace;
  std::string artifact;
  std::string space = "default";  ///< The namespace of its observable properties.
  Location location;
};

/// Where an agent goes before it does anything else.
struct Placement {
  std::vector<std::string> workspaces;  ///< Sorted. It joins them first.
  std::vector<Focus> focuses;
};

/// What a .jcm file says, with those that it uses.
struct Application {
  agentspeak::Project project;
  std::vector<Placement> placements;  ///< One for each of the project's agents.
  std::vector<WorkspaceEntry> workspaces;
  std::vector<std::string> java_folders;
};

/// Throws InputError.
Application read_application(const Source& source, const LoadRequest& request, Terms& terms);

}  // namespace doxa::bdi::jacamo
