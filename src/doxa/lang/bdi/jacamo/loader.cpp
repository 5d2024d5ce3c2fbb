#include "doxa/lang/bdi/jacamo/loader.hpp"

#include "doxa/lang/bdi/jacamo/application.hpp"
#include "doxa/lang/bdi/jacamo/bare_platform.hpp"

namespace doxa::bdi::jacamo {

void load_application(const Source& source, const LoadRequest& request, agentspeak::Options options,
                      Setup& setup) {
  Application application = read_application(source, request, *setup.terms);
  for (const agentspeak::AgentEntry& entry : application.project.agents) {
    if (entry.agent_class || entry.belief_base || !entry.architectures.empty()) {
      throw InputError(Diag::Unsupported, entry.name, "doxa cannot run this agent's Java classes");
    }
  }
  agentspeak::load_agents(application.project, request, options, setup);
  if (request.flags.contains("--env")) {
    return;
  }
  if (!application.workspaces.empty() || can_notice_workspaces(setup)) {
    throw InputError(Diag::Unsupported, source.at(0), "doxa cannot run CArtAgO's artifacts",
                     "describe them in an .env file, and name that with --env");
  }
  setup.environment = bare_platform();
}

}  // namespace doxa::bdi::jacamo
