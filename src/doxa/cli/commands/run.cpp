#include <random>

#include "doxa/api/run.hpp"
#include "doxa/cli/commands/commands.hpp"
#include "doxa/cli/commands/run_printer.hpp"

namespace doxa {
namespace {

/// Short enough to type again, and the same for all the points of a sweep.
std::uint64_t fresh_seed() {
  static const std::uint64_t seed = std::random_device()() % 1'000'000;
  return seed;
}

SimulationOptions simulation_options(const Context& context) {
  const Invocation& invocation = context.invocation;
  SimulationOptions options;
  options.seed = invocation.seed ? *invocation.seed : fresh_seed();
  options.step_limit = invocation.steps.value_or(invocation.interactive ? 0 : options.step_limit);
  options.runs = std::max<std::uint64_t>({invocation.runs, invocation.traces, 1});
  options.threads = context.options.engine_options.threads;
  options.confidence = invocation.confidence;
  options.on_activity = context.options.on_activity;
  return options;
}

Report simulate_as_asked(const Context& context) {
  const SimulationOptions options = simulation_options(context);
  if (context.invocation.runs > 0) {
    return estimate(context.file, options, context.budget);
  }
  if (context.invocation.format == "json" || context.page != nullptr) {
    return execute(context.file, options, context.budget);
  }
  if (context.invocation.interactive) {
    InteractiveScheduler scheduler(context);
    Report report = execute(context.file, options, context.budget, &scheduler);
    for (RunResult& run : report.runs) {
      run.sampling->is_steered = true;
    }
    return report;
  }
  RunPrinter printer(context);
  return execute(context.file, options, context.budget, &printer);
}

}  // namespace

Report run_command(const Context& context) {
  Report report = simulate_as_asked(context);
  report.allowed = context.options.engine_options.allowed;
  return report;
}

}  // namespace doxa
