#include "doxa/engine/bdd/engine.hpp"

#include <fmt/core.h>

#include <numeric>

#include "doxa/engine/bdd/diagram/manager.hpp"
#include "doxa/engine/bdd/judge.hpp"
#include "doxa/engine/bdd/survey.hpp"

namespace doxa::bdd_engine {
namespace {

void with_machine(const Task& task, const std::function<void(Machine&, Survey&)>& job) {
  task.observer.progress({"encoding"});
  const Structure structure(*task.model.system());
  const Order order = choose_order(structure);
  run_with_stack_for(std::reduce(order.blocks.begin(), order.blocks.end(), std::size_t{0}), [&] {
    const Manager manager(order.blocks, task.budget);
    Machine machine(structure, order);
    Survey survey(machine, task);
    job(machine, survey);
    survey.finish();
  });
}

/// The remarks and the count come first: whoever runs the engine may end it at its last answer.
void conclude_on(const Region& whole, const Task& task, Survey& survey, Judge& judge) {
  survey.remark_on(whole);
  task.observer.census(survey.census(whole, false));
  task.observer.progress({"checking"});
  judge.decide_all(whole);
  judge.give_up(whole, survey.gap());
}

void check_whole_space(const Task& task) {
  Judge judge(task, "bdd");
  with_machine(task, [&](Machine& machine, Survey& survey) {
    const auto layers = [&] {
      Region region = survey.layers();
      survey.remark_on(region);
      return region;
    };
    const std::optional<Region> whole = survey.explore([&] {
      judge.decide_invariants(machine, layers);
      return judge.is_done();
    });
    if (whole) {
      conclude_on(*whole, task, survey, judge);
    }
  });
}

void count_whole_space(const Task& task) {
  with_machine(task, [&](Machine& /*machine*/, Survey& survey) {
    const Region whole = survey.explore([] { return false; }).value();
    survey.remark_on(whole);
    task.observer.census(survey.census(whole, true));
  });
}

// Bounded checking as by Męski, Penczek, Szreter, Woźna-Szcześniak and Zbrzezny (2012): the layers
// so far are labelled as if they were the model, except that the last may go on in any way.
void check_layer_by_layer(const Task& task) {
  Judge judge(task, "bmc-bdd");
  with_machine(task, [&](Machine& machine, Survey& survey) {
    constexpr std::uint64_t free_labelling = 200'000;
    std::uint64_t labelling = 0;
    while (!judge.is_done()) {
      task.observer.progress({fmt::format("bound {}", machine.depth())});
      if (machine.next_layer().empty()) {
        conclude_on(survey.layers(), task, survey, judge);
        return;
      }
      // Labelling skips layers while it has cost more than all else, so the total stays linear.
      const bool at_bound = task.options.bound == machine.depth();
      if (at_bound || 2 * labelling <= free_labelling + work_done()) {
        const std::uint64_t before = work_done();
        const Region region = survey.layers();
        survey.remark_on(region);
        judge.decide_all(region);
        labelling += work_done() - before;
        if (at_bound) {
          judge.give_up(region, fmt::format("the states within {} steps do not decide it; raise "
                                            "--bound, or leave it out",
                                            machine.depth()));
        }
      }
      machine.add_layer();
    }
  });
}

}  // namespace

std::vector<Engine> engines() {
  return {
      {.name = "bdd", .symbolic = true, .check = check_whole_space, .explore = count_whole_space},
      {.name = "bmc-bdd", .symbolic = true, .check = check_layer_by_layer}};
}

}  // namespace doxa::bdd_engine
