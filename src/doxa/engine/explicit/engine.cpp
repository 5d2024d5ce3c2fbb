#include "doxa/engine/explicit/engine.hpp"

#include "doxa/engine/explicit/reduce/search_space.hpp"
#include "doxa/engine/explicit/rounds.hpp"
#include "doxa/engine/explicit/search/summary.hpp"

namespace doxa::explicit_engine {
namespace {

void count_states(const Task& task, const StateSpace& space) {
  Explorer explorer(space, Explorer::Keep::States, task.options.threads, task.budget);
  explore_all(explorer, task);
}

void explore(const Task& task) {
  SearchSpace(task, SearchSpace::Reduce::No).run(task, count_states);
}

}  // namespace

std::vector<Engine> engines() {
  return {{.name = "explicit",
           .check = [](const Task& task) { check(task, Tuning()); },
           .explore = explore}};
}

}  // namespace doxa::explicit_engine
