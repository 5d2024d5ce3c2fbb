// Jason's local infrastructure gives each agent a thread, or lets the agents share a pool. Either
// way an agent's cycle is the same, and the runs are among those of free interleaving.
//
// An execution control starts a round, in which each agent has one cycle, when all have finished
// the last or after five seconds. An agent whose thread is slow to wake takes several signals for
// one, and so misses any number of rounds. No bound holds, then, on how far one gets ahead.

#include "doxa/lang/bdi/agentspeak/syntax/infrastructure.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// Before version 3, Jason called it Centralised.
constexpr std::string_view local_names[] = {"Local", "Centralised"};
constexpr std::string_view standard_controls[] = {"jason.control.ExecutionControl",
                                                  "jason.control.ExecutionControlGUI"};

/// The arguments that say how often an agent senses, deliberates and acts in one cycle.
std::vector<std::string> phase_counts(const std::vector<std::string>& arguments) {
  const std::size_t size = arguments.size();
  const auto from = [&](std::size_t first, std::size_t count) {
    const auto start = arguments.begin() + static_cast<std::ptrdiff_t>(std::min(first, size));
    return std::vector(start, start + std::min<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(count),
                                                               arguments.end() - start));
  };
  if (arguments.front() == "pool") {
    return from(2, size > 4 ? 3 : 0);
  }
  return arguments.front() == "synch_scheduled" ? from(2, size == 4 ? 0 : 3) : from(1, 3);
}

void check_arguments(const NamedClass& infrastructure) {
  const std::string& kind = infrastructure.arguments.front();
  if (kind != "threaded" && kind != "pool" && kind != "synch_scheduled") {
    throw InputError(
        Diag::Unsupported, infrastructure.name,
        fmt::format("doxa does not support the infrastructure {}({})", infrastructure.name.text(),
                    kind),
        "it has threaded, pool and synch_scheduled, which run the parts of a cycle in turn");
  }
  for (const std::string& count : phase_counts(infrastructure.arguments)) {
    if (count != "1") {
      throw InputError(Diag::Unsupported, infrastructure.name,
                       fmt::format("doxa does not support the cycle count {}", count),
                       "it runs each part of the cycle once in a cycle");
    }
  }
}

}  // namespace

void check_infrastructure(const NamedClass& infrastructure, const NamedClass& control,
                          Project& project, Diagnostics& diagnostics) {
  if (infrastructure && !contains(local_names, infrastructure.name.text())) {
    throw InputError(
        Diag::Unsupported, infrastructure.name,
        fmt::format("doxa does not support the infrastructure {}", infrastructure.name.text()),
        "it has Local, also called Centralised");
  }
  const std::string kind =
      infrastructure.arguments.empty() ? "threaded" : infrastructure.arguments.front();
  if (!infrastructure.arguments.empty()) {
    check_arguments(infrastructure);
  }
  if (kind == "pool" && project.environment) {
    project.scopes.push_back({Scope::Kind::Scheduler, "threaded"});
    diagnostics.note(Diag::Info, infrastructure.name,
                     "doxa lets a sleeping agent notice each change of its percepts",
                     "in a pool, Jason does so only if the environment calls "
                     "informAgsEnvironmentChanged(), or something else wakes the agent");
  }
  if (!control) {
    return;
  }
  if (!contains(standard_controls, control.name.text())) {
    throw InputError(Diag::Unsupported, control.name,
                     fmt::format("doxa cannot run the execution control {}", control.name.text()),
                     "it has jason.control.ExecutionControl and ExecutionControlGUI");
  }
  diagnostics.note(Diag::Info, control.name, "agents interleave freely here, and not in rounds",
                   "Jason goes on without an agent that is 5 seconds late, so a violation may "
                   "need such a delay");
}

}  // namespace doxa::bdi::agentspeak
