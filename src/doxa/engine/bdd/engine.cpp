#include "doxa/engine/bdd/engine.hpp"

#include <fmt/core.h>

#include <numeric>

#include "doxa/engine/bdd/checker.hpp"
#include "doxa/engine/bdd/diagram/manager.hpp"
#include "doxa/engine/bdd/exploration.hpp"

namespace doxa::bdd_engine {
namespace {

/// Runs `job` on the system's diagrams, and again from the start whenever a better order is found.
void with_machine(const Task& task, const Tuning& tuning,
                  const std::function<void(Machine&, Exploration&)>& job) {
  task.observer.progress({"encoding"});
  const Structure structure(*task.model.system());
  Order order = choose_order(structure);
  std::set<std::string> reported;
  run_with_stack_for(std::reduce(order.blocks.begin(), order.blocks.end(), std::size_t{0}), [&] {
    for (std::uint64_t work_before_sifting = tuning.work_before_sifting;;
         work_before_sifting *= 2) {
      try {
        const Manager manager(order.blocks, work_before_sifting, task.budget);
        Machine machine(structure, order, tuning);
        Exploration exploration(machine, task, reported);
        job(machine, exploration);
        exploration.finish();
        return;
      } catch (const BetterOrder& better) {
        order = rearranged(order, better.blocks);
      }
    }
  });
}

/// The remarks and the count come first: whoever runs the engine may end it at its last answer.
void conclude_on(const Region& whole, const Task& task, Exploration& exploration,
                 Checker& checker) {
  exploration.remark_on(whole);
  task.observer.census(exploration.census(whole, false));
  task.observer.progress({"checking"});
  checker.decide(whole);
  checker.give_up(whole, exploration.gap());
}

}  // namespace

void check_whole_space(const Task& task, const Tuning& tuning) {
  Checker checker(task, "bdd");
  with_machine(task, tuning, [&](Machine& /*machine*/, Exploration& exploration) {
    std::vector<Region> looks;
    const std::optional<Region> whole = exploration.explore([&](std::uint64_t work) {
      if (!checker.is_done()) {
        exploration.remark_on(looks.emplace_back(exploration.layers()));
        checker.decide_cheaply(looks.back(), work);
        // Labelling can cost more than exploring, and then only an earlier look fits the work.
        if (looks.size() > 1) {
          checker.decide_cheaply(looks[(looks.size() - 1) / 2], work);
        }
      }
      return !task.properties.empty() && checker.is_done();
    });
    if (whole) {
      conclude_on(*whole, task, exploration, checker);
    }
  });
}

void count_whole_space(const Task& task, const Tuning& tuning) {
  with_machine(task, tuning, [&](Machine& /*machine*/, Exploration& exploration) {
    const Region whole = exploration.explore([](std::uint64_t /*work*/) { return false; }).value();
    exploration.remark_on(whole);
    task.observer.census(exploration.census(whole, true));
  });
}

// Bounded checking as by Męski, Penczek, Szreter, Woźna-Szcześniak and Zbrzezny (2012): the layers
// so far are labelled as if they were the model, except that the last may go on in any way.
void check_layer_by_layer(const Task& task, const Tuning& tuning) {
  Checker checker(task, "bmc-bdd");
  with_machine(task, tuning, [&](Machine& machine, Exploration& exploration) {
    constexpr std::uint64_t free_labelling = 200'000;
    std::uint64_t labelling = 0;
    while (!checker.is_done()) {
      task.observer.progress({fmt::format("bound {}", machine.depth())});
      if (machine.next_layer().empty()) {
        conclude_on(exploration.layers(), task, exploration, checker);
        return;
      }
      // Labelling skips layers while it has cost more than all else, so the total stays linear.
      const bool at_bound = task.options.bound == machine.depth();
      if (at_bound || 2 * labelling <= free_labelling + work_done()) {
        const std::uint64_t before = work_done();
        const Region region = exploration.layers();
        exploration.remark_on(region);
        checker.decide(region);
        labelling += work_done() - before;
        if (at_bound) {
          checker.give_up(region, {Reason::Kind::Bound,
                                   fmt::format("the states within {} steps do not decide it; raise "
                                               "--bound, or leave it out",
                                               machine.depth())});
        }
      }
      machine.add_layer();
    }
  });
}

std::vector<Engine> engines() {
  return {{.name = "bdd",
           .symbolic = true,
           .check = [](const Task& task) { check_whole_space(task, {}); },
           .explore = [](const Task& task) { count_whole_space(task, {}); }},
          {.name = "bmc-bdd", .symbolic = true, .check = [](const Task& task) {
             check_layer_by_layer(task, {});
           }}};
}

}  // namespace doxa::bdd_engine
