#include "doxa/cli/commands/commands.hpp"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include "doxa/api/replay.hpp"
#include "doxa/api/sweep.hpp"
#include "doxa/base/launch.hpp"

namespace doxa {
namespace {

Report dispatch_command(const Context& context, const Report& saved) {
  switch (*context.invocation.command) {
    case Command::Check:
      return check(context.file, context.options, context.budget);
    case Command::Explore:
      return explore(context.file, context.options, context.budget);
    case Command::Lint:
      return context.file.begin_report("lint");
    case Command::Run:
      return run_command(context);
    case Command::Replay:
      return replay(context.file, saved);
    case Command::Export:
      return export_command(context);
    case Command::Examples:
      break;
  }
  throw InternalError("a command has no implementation");
}

Report execute_once(const Context& context, const Report& saved) {
  Report report = dispatch_command(context, saved);
  for (std::size_t i = 0; context.page != nullptr && i < report.runs.size(); ++i) {
    const Subject& subject = context.file.subjects()[i];
    context.page->html.add_run(
        report.runs[i],
        context.page->details.gather(report.runs[i], subject, context.budget.elapsed_seconds()),
        context.file.sources());
  }
  return report;
}

/// The memory limit is on resident memory, so one point must not leave its heap to the next.
void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

Report execute_at(const SweepPoint& point, const LoadedFile& file, const Context& first,
                  const Report& saved) {
  Context context{first.invocation, file,           first.options, first.style,
                  first.budget,     first.terminal, first.output,  first.page};
  context.options.on_activity = [&](Activity activity) {
    activity.engine = label_at(point, activity.engine);
    first.options.on_activity(activity);
  };
  return execute_once(context, saved);
}

/// Why no further point should be started, if so.
Reason reason_to_skip(const Context& context) {
  const Command command = *context.invocation.command;
  const StopReason reason = context.budget.poll();
  // The ranks of mpirun have a clock each, and must all visit the same points.
  const bool may_skip =
      launch().ranks == 1 && command != Command::Lint && command != Command::Replay;
  const bool is_final = reason == StopReason::Time || reason == StopReason::Interrupt;
  return may_skip && is_final ? Reason::limit(reason, context.budget) : Reason();
}

Report execute_sweep(const Context& context, const Report& saved,
                     const std::vector<SweepPoint>& points) {
  const ModelRequest& request = context.invocation.model;
  Sweep sweep(request.inputs.parameters);
  Report first = execute_at(points.front(), context.file, context, saved);
  const std::string command = first.command;
  sweep.add(points.front(), std::move(first), context.budget.elapsed_seconds());

  bool is_abandoned = false;
  for (std::size_t i = 1; i < points.size() && !is_abandoned; ++i) {
    if (const Reason reason = reason_to_skip(context)) {
      sweep.skip(points[i], reason);
      continue;
    }
    return_free_memory();
    const double started = context.budget.elapsed_seconds();
    const LoadedFile file(request_at(request, points[i]));
    is_abandoned = !file.ok();
    Report part =
        is_abandoned ? file.begin_report(command) : execute_at(points[i], file, context, saved);
    sweep.add(points[i], std::move(part), context.budget.elapsed_seconds() - started);
  }
  Report report = sweep.finish(context.budget.elapsed_seconds());
  report.is_abandoned = is_abandoned;
  return report;
}

}  // namespace

Report execute_command(const Context& context, const Report& saved) {
  const std::vector<SweepPoint> points = sweep_points(context.invocation.model.inputs.parameters);
  return points.front().empty() ? execute_once(context, saved)
                                : execute_sweep(context, saved, points);
}

}  // namespace doxa
