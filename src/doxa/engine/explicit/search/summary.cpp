#include "doxa/engine/explicit/search/summary.hpp"

#include <fmt/core.h>

#include <new>

namespace doxa::explicit_engine {

StopReason until_stopped(const std::function<void()>& work) {
  try {
    work();
  } catch (const Stopped& stopped) {
    return stopped.reason();
  } catch (const std::bad_alloc&) {
    return StopReason::Memory;
  }
  return StopReason::None;
}

std::string explain_gaps(const Explorer& explorer, StopReason stop, const Budget& budget) {
  if (stop != StopReason::None) {
    const std::string growth = explorer.finished() ? "" : explorer.space().explain_growth();
    return budget.explain(stop) + (growth.empty() ? "" : "; " + growth);
  }
  for (const Occurrence& occurrence : explorer.occurrences()) {
    if (occurrence.hazard.kind == Hazard::Kind::Fault) {
      return fmt::format("nothing is known past a fault of the model: {}",
                         occurrence.hazard.message);
    }
    if (occurrence.hazard.kind == Hazard::Kind::Cutoff) {
      return fmt::format("the search was cut off: {}", occurrence.hazard.message);
    }
  }
  return explorer.finished() ? "" : "the search ended once every property was decided";
}

void report_exploration(const Explorer& explorer, StopReason stop, const Task& task) {
  const StateStore& store = explorer.store();
  const auto path_to = [&](StateId state) {
    return state == no_state ? std::nullopt : std::optional(store.path(store.ancestry(state)));
  };
  for (const Occurrence& occurrence : explorer.occurrences()) {
    task.observer.remark(hazard_remark(occurrence.hazard, path_to(occurrence.state)));
  }
  if (explorer.first_stop() != no_state && explorer.space().traits().warn_of_stops) {
    task.observer.remark(deadlock_remark(path_to(explorer.first_stop())));
  }
  task.observer.census({
      .complete = explorer.is_complete(),
      .reason = explorer.is_complete() ? "" : explain_gaps(explorer, stop, task.budget),
      .states = std::to_string(store.size()),
      .transitions = std::to_string(explorer.transitions()),
      .deadlocks = std::to_string(explorer.stop_count()),
  });
}

}  // namespace doxa::explicit_engine
