#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "doxa/lang/bdi/agentspeak/program.hpp"
#include "doxa/lang/bdi/setup.hpp"

namespace doxa::bdi::agentspeak {

/// A class that a project file names, as in `Grid(7, "wide")`.
struct NamedClass {
  Location name;                       ///< It has no source if none is named.
  std::vector<std::string> arguments;  ///< As its init() gets them.

  explicit operator bool() const { return name.source != nullptr; }
};

/// One line under `agents:`.
struct AgentEntry {
  Location name;
  Location file;  ///< Without a source, the file is called after the agent.
  std::int64_t copies = 1;
  Location parameter;  ///< If it has a source, its value is the number of copies.
  Module given;
  NamedClass agent_class;
  std::vector<NamedClass> architectures;  ///< The outermost first.
  NamedClass belief_base;
  /// All those in brackets, for Java code to read. A string keeps its quotes, as in Jason.
  std::map<std::string, std::string> options;
  bool is_controlled = false;  ///< The project has an executionControl.
};

/// What a project file says.
struct Project {
  const Source* source = nullptr;
  NamedClass environment;
  std::vector<AgentEntry> agents;
  std::vector<std::string> source_folders;  ///< Each ends in a slash.
  std::vector<std::string> class_path;
  std::vector<Scope> scopes;  ///< Those that its infrastructure brings.
  /// By their names, the agents that others create with classes. Loading finds them.
  std::map<std::string, AgentEntry> created;
  AgentEntry newborn;  ///< Its classes are those of any other that is created.

  bool has_architectures() const {
    return std::ranges::any_of(agents,
                               [](const AgentEntry& each) { return !each.architectures.empty(); });
  }
};

/// Reads a .mas2j file. Throws InputError.
Project read_project(const Source& source, const LoadRequest& request, Terms& terms);

/// Adds the agents alone. The result is for jason::load_java(). Throws InputError.
std::shared_ptr<JavaRoles> load_agents(Project& project, const LoadRequest& request,
                                       Options options, Setup& setup);

/// Adds the agents and the environment to the setup. Throws InputError.
void load_project(Project project, const LoadRequest& request, Options options, Setup& setup);
/// The same for a program by itself. It is one agent, which is named after its file.
void load_lone_program(const Source& source, const LoadRequest& request, Options options,
                       Setup& setup);

}  // namespace doxa::bdi::agentspeak
