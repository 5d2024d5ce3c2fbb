#include "doxa/lang/bdi/agentspeak/language.hpp"

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/project.hpp"
#include "doxa/lang/bdi/folding.hpp"
#include "doxa/lang/bdi/jacamo/loader.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::uint64_t max_random_values = 1000;

Options options_of(const LoadRequest& request) {
  return {.every_plan = request.flags.contains("--all-plans"),
          .timed = request.flags.contains("--timed"),
          .instant_actions = request.flags.contains("--instant-actions"),
          .fair = request.flags.contains("--fair"),
          .whole_stacks = request.flags.contains(whole_stacks_flag),
          .random_values =
              count_flag(request, "--random-values", Options().random_values, max_random_values),
          .random_values_suffice = request.flags.contains("--random-values")};
}

void load_file(const Source& source, const LoadRequest& request, Setup& setup) {
  const Options options = options_of(request);
  const auto assume = [&](bool applies, const Scope& scope) {
    if (applies && !contains(setup.scopes, scope)) {
      setup.scopes.push_back(scope);
    }
  };
  assume(options.timed, {Scope::Kind::Timed});
  assume(options.instant_actions, {Scope::Kind::InstantActions});
  assume(options.random_values_suffice,
         {Scope::Kind::RandomValues, std::to_string(options.random_values)});
  if (extension_of(source.name()) == ".mas2j") {
    load_project(read_project(source, request, *setup.terms), request, options, setup);
    return;
  }
  if (extension_of(source.name()) == ".jcm") {
    jacamo::load_application(source, request, options, setup);
    return;
  }
  load_lone_program(source, request, options, setup);
}

}  // namespace

AgentLanguage language() {
  return {.name = "agentspeak",
          .extensions = {".asl", ".mas2j", ".jcm"},
          .flags = {{"--all-plans", false,
                     "let an AgentSpeak agent take any applicable plan, not only the first"},
                    {"--timed", false,
                     "let AgentSpeak's waits end in the order of their times, with computing "
                     "taking none"},
                    {"--instant-actions", false,
                     "let an AgentSpeak agent's action take effect as soon as it is asked for"},
                    {"--random-values", true,
                     "let this many values stand for a random number that AgentSpeak keeps"}},
          .load = load_file};
}

}  // namespace doxa::bdi::agentspeak
