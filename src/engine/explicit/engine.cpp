#include "doxa/engine/explicit/engine.hpp"

#include "doxa/engine/explicit/checker.hpp"
#include "doxa/engine/explicit/summary.hpp"

namespace doxa::explicit_engine {
namespace {

void count_states(const Task& task) {
  Explorer explorer(task.model.space(), Explorer::Keep::States, task.options.threads, task.budget);
  const StopReason stop = until_stopped([&] {
    while (!explorer.finished()) {
      explorer.advance();
      task.observer.progress({"exploring", explorer.store().size()});
    }
  });
  report_exploration(explorer, stop, task);
}

}  // namespace

std::vector<Engine> engines() {
  return {{.name = "explicit",
           .check = [](const Task& task) { check(task, Pace()); },
           .explore = count_states}};
}

}  // namespace doxa::explicit_engine
