#include "doxa/engine/explicit/search/summary.hpp"

#include <fmt/core.h>

#include <new>

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"

namespace doxa::explicit_engine {
namespace {

/// The search is breadth first, so the last state is among the deepest.
std::string progress_of(const Explorer& explorer) {
  const StateStore& store = explorer.store();
  const std::size_t depth = store.ancestry(static_cast<StateId>(store.size() - 1)).size() - 1;
  return fmt::format("the search had found {}{}, to depth {}", explorer.finished() ? "all " : "",
                     counted(store.size(), "state"), grouped(std::to_string(depth)));
}

}  // namespace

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

StopReason explore_all(Explorer& explorer, const Task& task) {
  const StopReason stop = until_stopped([&] {
    while (!explorer.finished()) {
      explorer.advance();
      task.observer.progress(Progress::listing(explorer.store().size()));
    }
  });
  report_exploration(explorer, stop, task);
  return stop;
}

void report_findings(const Task& task, bool is_complete) {
  for (Finding& finding : task.model.space().findings(is_complete)) {
    task.observer.finding(std::move(finding));
  }
}

Reason explain_gaps(const Explorer& explorer, StopReason stop, const Budget& budget) {
  if (const Reason limit = Reason::limit(stop, budget)) {
    const std::string growth = explorer.finished() ? "" : explorer.space().explain_growth();
    const Reason part_way = explorer.store().size() == 0
                                ? limit
                                : Reason{Reason::Kind::Growth, progress_of(explorer), {limit}};
    return growth.empty() ? part_way : Reason{Reason::Kind::Growth, growth, {part_way}};
  }
  for (const Occurrence& occurrence : explorer.occurrences()) {
    if (occurrence.hazard.hides_steps()) {
      return Reason::hazard(occurrence.hazard);
    }
  }
  return {explorer.finished() ? Reason::Kind::None : Reason::Kind::Decided};
}

std::vector<Remark> remarks_of(const Explorer& explorer) {
  const StateStore& store = explorer.store();
  const auto path_to = [&](StateId state) {
    return state == no_state ? std::nullopt : std::optional(store.path(store.ancestry(state)));
  };
  std::vector<Remark> remarks = transformed(explorer.occurrences(), [&](const Occurrence& met) {
    return hazard_remark(met.hazard, path_to(met.state));
  });
  if (explorer.first_stop() != no_state && explorer.space().traits().warn_of_stops) {
    remarks.push_back(deadlock_remark(path_to(explorer.first_stop())));
  }
  return remarks;
}

Census census_of(const Explorer& explorer, StopReason stop, const Budget& budget) {
  return {.complete = explorer.is_complete(),
          .reason = explorer.is_complete() ? Reason() : explain_gaps(explorer, stop, budget),
          .states = std::to_string(explorer.store().size()),
          .transitions = std::to_string(explorer.transitions()),
          .deadlocks = std::to_string(explorer.stop_count())};
}

void report_exploration(const Explorer& explorer, StopReason stop, const Task& task) {
  for (Remark& remark : remarks_of(explorer)) {
    task.observer.remark(std::move(remark));
  }
  task.observer.census(census_of(explorer, stop, task.budget));
}

}  // namespace doxa::explicit_engine
