#include "doxa/lang/bdi/agentspeak/project.hpp"

#include <algorithm>
#include <filesystem>

#include "doxa/base/limits.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/agentspeak/agent_loader.hpp"
#include "doxa/lang/bdi/jacamo/loader.hpp"
#include "doxa/lang/bdi/jason/loader.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// The class example.Env is none.
bool has_script(const Project& project) {
  const std::string name(project.environment.name.text());
  const auto has_file = [&](const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(folder / name, ignored);
  };
  return name.ends_with(".env") ||
         (extension_of(name) == ".env" &&
          std::ranges::any_of(search_folders(project.environment.name), has_file));
}

void add_agents(const AgentEntry& entry, AgentLoader& loader, Setup& setup) {
  const std::string name(entry.name.text());
  const auto copies = static_cast<std::size_t>(entry.copies);
  check_count(setup.members.size() + copies, max_agents, "agents in a system", entry.name);
  const std::shared_ptr<const Agent> agent = make_agent(loader.program_of(entry), entry.given);
  for (std::int64_t copy = 1; copy <= entry.copies; ++copy) {
    setup.members.push_back(
        {entry.copies == 1 ? name : name + std::to_string(copy), agent, entry.name, name});
  }
}

}  // namespace

std::shared_ptr<JavaRoles> load_agents(Project& project, const LoadRequest& request,
                                       Options options, Setup& setup) {
  const auto roles = std::make_shared<JavaRoles>();
  options.java_roles = roles;
  const auto function_name = [&](const std::string& java_class, const Location& named_at) {
    return jason::function_name(project, java_class, named_at, request, *setup.terms);
  };
  AgentLoader loader(request, setup, {options, project.source_folders, function_name});
  // Only an .env file has parameters.
  const Location environment = has_script(project) ? project.environment.name : Location();
  for (AgentEntry& entry : project.agents) {
    entry.copies = entry.parameter.source != nullptr
                       ? size_parameter(entry.parameter, environment, request, setup)
                       : declared_size(entry.name, entry.copies, environment, request, setup);
    add_agents(entry, loader, setup);
  }
  append_all(setup.scopes, project.scopes);
  project.created = loader.add_unborn();
  return roles;
}

namespace {

void load_world(Project& project, const LoadRequest& request, const Options& options,
                JavaRoles& roles, Setup& setup) {
  const bool is_scripted = has_script(project) || request.flags.contains("--env");
  const Location script = is_scripted ? std::exchange(project.environment, {}).name : Location();
  if (script.source != nullptr) {
    load_environment(std::string(script.text()), script, request, setup);
  }
  if (!jason::needs_java(project, setup)) {
    return;
  }
  if (is_scripted || project.source != &request.source) {
    throw InputError(
        Diag::Unsupported, project.source->at(0),
        is_scripted ? "agents that use Java cannot run in an .env file"
                    : "doxa runs Jason's Java only in a project that is checked by itself",
        "all the Java of a project shares one world, which cannot be joined to another");
  }
  if (jacamo::uses_cartago(project)) {
    jacamo::load_cartago(project, options, request, roles, setup);
  } else {
    jason::load_java(project, options, {}, request, roles, setup);
  }
}

}  // namespace

void load_project(Project project, const LoadRequest& request, Options options, Setup& setup) {
  // In an .ail file, that file's own environment counts.
  options.actions_fail = !project.has_architectures() && !project.environment &&
                         !request.flags.contains("--env") && project.source == &request.source;
  const std::shared_ptr<JavaRoles> roles = load_agents(project, request, options, setup);
  load_world(project, request, options, *roles, setup);
}

void load_lone_program(const Source& source, const LoadRequest& request, Options options,
                       Setup& setup) {
  const auto roles = std::make_shared<JavaRoles>();
  options.java_roles = roles;
  AgentLoader loader(request, setup, {options});
  setup.members.push_back({std::filesystem::path(source.name()).stem().string(),
                           make_agent(loader.program_in(source)), source.at(0)});
  Project project{.source = &source, .created = loader.add_unborn()};
  load_world(project, request, options, *roles, setup);
}

}  // namespace doxa::bdi::agentspeak
