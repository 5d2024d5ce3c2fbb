#pragma once

#include "doxa/java/program.hpp"
#include "doxa/java/project_sources.hpp"
#include "doxa/lang/bdi/agentspeak/project.hpp"

namespace doxa::bdi::jason {

/// What a platform that is built on Jason adds to it.
struct LinkExtras {
  std::vector<const java::Library*> libraries;
  /// The last word on what is linked.
  std::function<void(java::LinkRequest&, const java::ProjectSources&)> amend;
  /// Its actions are not the environment's: it raises Mishap::UnknownAction itself.
  bool routes_actions = false;
};

bool has_source(const agentspeak::Project& project, std::string_view java_class);
/// Whether the project names a class, or any of the setup's agents uses one.
bool needs_java(const agentspeak::Project& project, const Setup& setup);

/// Makes the project's Java the setup's environment, and fills in `roles`. The agents must have
/// been added. Throws InputError.
void load_java(const agentspeak::Project& project, const agentspeak::Options& options,
               const LinkExtras& extras, const LoadRequest& request, agentspeak::JavaRoles& roles,
               Setup& setup);

/// What getName() gives for a function of this class. Throws InputError.
std::string function_name(const agentspeak::Project& project, const std::string& java_class,
                          const Location& named_at, const LoadRequest& request, Terms& terms);

}  // namespace doxa::bdi::jason
