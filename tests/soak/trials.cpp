#include "soak/trials.hpp"

#include <fmt/core.h>

#include "doxa/api/check.hpp"
#include "doxa/engine/bdd/engine.hpp"
#include "doxa/engine/explicit/engine.hpp"
#include "doxa/model/twin.hpp"
#include "support/recording.hpp"

namespace doxa::soak {
namespace {

void check_partial_graphs(const Task& task) {
  explicit_engine::check(task, {.first_look = 2, .growth = 2, .always_explored = 0});
}

void check_by_sweeps(const Task& task) {
  explicit_engine::check(task, {.sweep_from = 0});
}

/// One property at a time, since one that sees everything would stop the reductions for all.
void check_each_reduced(const Task& task, const explicit_engine::Tuning& tuning) {
  testing::Recording whole;
  explicit_engine::check(
      {task.model, {}, {}, {.reduce = false}, task.budget, whole},
      {.always_explored = std::numeric_limits<std::size_t>::max(), .explored_for_findings = 0});
  for (std::size_t i = 0; i < task.properties.size(); ++i) {
    testing::Recording said;
    explicit_engine::check(
        {task.model, {task.properties[i]}, task.fairness, task.options, task.budget, said}, tuning);
    task.observer.answer(i, said.answers.at(0));
    for (const Remark& remark : said.remarks) {
      task.observer.remark(remark);
    }
    if (said.counted.is_finished() && said.counted.states != whole.counted.states) {
      for (const std::string& name : said.counted.reductions) {
        ++reductions_applied()[name];
      }
    }
  }
}

void check_reduced(const Task& task) {
  check_each_reduced(task, {.reduce_from = 1, .shorten_within = 1});
}

void check_reduced_partial_graphs(const Task& task) {
  check_each_reduced(task, {.first_look = 2, .growth = 2, .reduce_from = 1});
}

constexpr bdd_engine::Tuning restless{
    .cluster_nodes = 0, .first_round_work = 64, .work_before_sifting = 256};

void check_restlessly(const Task& task) {
  bdd_engine::check_whole_space(task, restless);
}

/// Calls off the search for a property after a few of its turns.
class Impatience : public testing::Recording {
 public:
  bool is_settled(std::size_t property) override { return ++turns_[property] > most_turns; }

 private:
  static constexpr int most_turns = 18;
  std::map<std::size_t, int> turns_;
};

/// Where a property holds, ruling out ever more paths would take nearly all the time of the soak.
void check_with_few_paths(const Task& task) {
  Impatience said;
  std::ranges::find(registered_engines(), "bmc-sat", &Engine::name)
      ->check({task.model, task.properties, task.fairness, task.options, task.budget, said});
  for (const auto& [property, answer] : said.answers) {
    task.observer.answer(property, answer);
  }
  for (const Remark& remark : said.remarks) {
    task.observer.remark(remark);
  }
}

class TrialList {
 public:
  TrialList(const Reference& reference, Random& random) : reference_(reference), random_(random) {}

  std::vector<Trial> take() {
    if (reference_.is_open_system()) {
      add({"first-order", "auto", {threads()}});
      add({"first-order, not reduced", "first-order", {threads(), false}});
      add({"first-order, cut short", "first-order", {threads(), coin()}, state_limit()});
      return trials_;
    }
    add_explicit();
    if (reference_.subject().model->system() != nullptr) {
      add_reduced();
      add_symbolic();
    } else if (has_twin()) {
      add_symbolic();
    }
    add({"auto", "auto", {.threads = threads(), .exact = random_.one_in(4)}});
    const auto is_measure = [](const Property& each) { return each.formula.op() == Op::Measure; };
    if (std::ranges::any_of(reference_.subject().properties, is_measure)) {
      add({"prob", "prob", {.threads = threads(), .exact = coin(), .strategy = coin()}});
      add({"prob, cut short", "prob", {threads()}, state_limit()});
    }
    return trials_;
  }

 private:
  void add(Trial trial) { trials_.push_back(std::move(trial)); }
  bool coin() { return random_.one_in(2); }
  /// Threads share only the levels of a search that are wide enough.
  unsigned threads() {
    return reference_.space().size() > 200 || random_.one_in(4) ? 1 + random_.below(4) : 1;
  }
  std::uint64_t state_limit() { return 1 + random_.below(1 + reference_.space().size()); }

  bool has_twin() const {
    const TwinSource* source = twin_source_of(*reference_.subject().model);
    try {
      Budget budget;
      return source != nullptr && source->twin(budget) != nullptr;
    } catch (const NoTwin&) {
      return false;
    }
  }

  void add_explicit() {
    add({"explicit", "explicit", {1, false}});
    if (coin()) {
      add({"explicit, partial graphs", "explicit", {threads(), false}, 0, check_partial_graphs});
    } else {
      add({"explicit, sweeps", "explicit", {threads(), false}, 0, check_by_sweeps});
    }
    add({"explicit, cut short",
         "explicit",
         {threads(), false},
         state_limit(),
         coin() ? check_by_sweeps : nullptr});
  }

  void add_reduced() {
    add({"explicit, reduced", "explicit", {threads()}, 0, check_reduced});
    if (coin()) {
      add({"explicit, reduced, cut short", "explicit", {}, 1 + state_limit() / 2, check_reduced});
    } else {
      add({"explicit, reduced, partial graphs", "explicit", {}, 0, check_reduced_partial_graphs});
    }
  }

  void add_symbolic() {
    if (coin()) {
      add({"bdd", "bdd"});
    } else {
      add({"bdd, restless", "bdd", {}, 0, check_restlessly});
    }
    add({"bmc-bdd",
         "bmc-bdd",
         {.bound = random_.one_in(4) ? std::nullopt : std::optional(random_.below(7))}});
    add({"bmc-sat",
         "bmc-sat",
         {.reduce = !random_.one_in(3), .bound = random_.below(7)},
         0,
         random_.one_in(50) ? nullptr : check_with_few_paths});
    add({"ic3", "ic3", {.reduce = !random_.one_in(3), .bound = 8}});
    // With so few states, the explicit engine must leave the race to the others.
    if (reference_.subject().model->system() != nullptr && random_.one_in(4)) {
      add({"auto, raced", "auto", {.threads = 1 + static_cast<unsigned>(coin()), .bound = 4}, 1});
    }
  }

  const Reference& reference_;
  Random& random_;
  std::vector<Trial> trials_;
};

}  // namespace

Report Trial::run(const LoadedFile& file) const {
  std::vector<Engine> engines = registered_engines();
  if (stand_in != nullptr) {
    std::ranges::find(engines, engine, &Engine::name)->check = stand_in;
  }
  Budget budget({.seconds = trial_seconds, .states = most_states});
  return check(file, {.engine = engine, .engine_options = options, .engines = engines}, budget);
}

std::string Trial::text() const {
  return fmt::format("{}: --engine {} --threads {}{}{}{}{}{}", name, engine, options.threads,
                     options.reduce ? "" : " --no-reduce",
                     options.bound ? fmt::format(" --bound {}", *options.bound) : "",
                     is_cut_short() ? fmt::format(" --max-states {}", most_states) : "",
                     options.exact ? " --exact" : "", options.strategy ? " --strategy" : "");
}

std::vector<Trial> trials_for(const Reference& reference, Random& random) {
  return TrialList(reference, random).take();
}

std::map<std::string, std::size_t>& reductions_applied() {
  static std::map<std::string, std::size_t> counts;
  return counts;
}

}  // namespace doxa::soak
