#include "doxa/lang/bdi/agentspeak/project.hpp"

#include "doxa/base/limits.hpp"
#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/agentspeak/agent_loader.hpp"

namespace doxa::bdi::agentspeak {
namespace {

void add_agents(const AgentEntry& entry, AgentLoader& loader, Setup& setup) {
  const std::string name(entry.name.text());
  const auto copies = static_cast<std::size_t>(entry.copies);
  check_count(setup.members.size() + copies, max_agents, "agents in a system", entry.name);
  const std::shared_ptr<const Agent> agent =
      make_agent(entry.file.source != nullptr
                     ? loader.program_in(std::string(entry.file.text()), entry.file, copies)
                     : loader.program_in(name + ".asl", entry.name, copies),
                 entry.given);
  for (std::int64_t copy = 1; copy <= entry.copies; ++copy) {
    setup.members.push_back(
        {entry.copies == 1 ? name : name + std::to_string(copy), agent, entry.name, name});
  }
}

}  // namespace

void load_project(Project project, const LoadRequest& request, Options options, Setup& setup) {
  const Location& environment = project.environment.name;
  // In an .ail file, that file's own environment counts.
  options.actions_fail =
      !project.environment && !request.flags.contains("--env") && project.source == &request.source;
  AgentLoader loader(request, setup, {options, project.source_folders});
  for (AgentEntry& entry : project.agents) {
    entry.copies = entry.parameter.source != nullptr
                       ? size_parameter(entry.parameter, environment, request, setup)
                       : declared_size(entry.name, entry.copies, environment, request, setup);
    add_agents(entry, loader, setup);
  }
  loader.add_unborn();
  if (project.environment) {
    load_environment(std::string(environment.text()), environment, request, setup);
  }
}

}  // namespace doxa::bdi::agentspeak
