#include "doxa/lang/bdi/agentspeak/language.hpp"

#include "doxa/lang/bdi/agentspeak/agent.hpp"
#include "doxa/lang/bdi/agentspeak/parser.hpp"
#include "doxa/lang/bdi/agentspeak/project.hpp"
#include "doxa/lang/bdi/files/paths.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// A program by itself is one agent, which is named after its file.
void load_file(const Source& source, const LoadRequest& request, Setup& setup) {
  if (extension_of(source.name()) == ".mas2j") {
    load_project(source, request, setup);
    return;
  }
  const std::string file = source.name().substr(source.name().find_last_of('/') + 1);
  setup.members.push_back(
      {file.substr(0, file.find_last_of('.')),
       make_agent(std::make_shared<Program>(parse_program(source, request, *setup.terms))),
       source.at(0)});
}

}  // namespace

AgentLanguage language() {
  return {.name = "agentspeak",
          .extensions = {".asl", ".mas2j"},
          .flags = {{"--all-plans", false,
                     "let an AgentSpeak agent take any applicable plan, not only the first"},
                    {"--random-values", true,
                     "how many values stand for a random number in AgentSpeak (5)"}},
          .load = load_file};
}

}  // namespace doxa::bdi::agentspeak
