#include "doxa/driver/portfolio.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "doxa/base/words.hpp"
#include "doxa/driver/race.hpp"
#include "doxa/driver/twin_race.hpp"
#include "doxa/model/system/state_layout.hpp"

namespace doxa {
namespace {

struct Share {
  double weight;
  double head_start;
};

/// An engine's chances depend on the model. Where a few agents take turns, states are cheap to list
/// and `explicit` wins by a constant factor or not at all, so it needs most of the time; the others
/// win there by so much that they can afford to wait. Elsewhere `bdd` is the favourite.
struct Seed {
  std::string_view engine;
  bool is_complete;
  Share when_listable;
  Share otherwise;
};

constexpr std::string_view general_engine = "explicit";
constexpr Seed seeds[] = {
    {"bdd", true, {2, 0.04}, {6, 0.2}},
    {general_engine, true, {8, 0.1}, {2, 0}},
    {"bmc-sat", false, {1, 0}, {2, 0}},
    {"ic3", false, {1, 0}, {1.5, 0}},
    {"bmc-bdd", false, {0.25, -0.05}, {0.5, -0.05}},
};

// The first, brief try of the explicit engine, which spares a small model any fork or encoding.
constexpr Limits glance_limits{.seconds = 0.02, .states = 3000};
constexpr std::clock_t glance_processor_time = CLOCKS_PER_SEC / 100;
constexpr int most_glances = 5;
// With more bits in a state than these, listing the states is seldom the best way. In a game, every
// combination of moves is a step, so it takes fewer.
constexpr std::size_t most_bits_to_list = 192;
constexpr std::size_t most_bits_to_list_in_game = 48;

bool is_small(const System& system) {
  const StateLayout layout(system);
  std::size_t bits = 0;
  for (VariableId variable = 0; variable < system.variables.size(); ++variable) {
    bits += layout.field(variable).bits;
  }
  return bits <= (system.traits.is_game ? most_bits_to_list_in_game : most_bits_to_list);
}

const Engine* engine_called(std::string_view name, const Job& job) {
  const auto found = std::ranges::find(job.options.engines, name, &Engine::name);
  return found == job.options.engines.end() ? nullptr : &*found;
}

const Engine& required_engine(std::string_view name, const Job& job) {
  if (const Engine* engine = engine_called(name, job)) {
    return *engine;
  }
  std::vector<std::string> names{"auto"};
  for (const Engine& engine : job.options.engines) {
    names.push_back(engine.name);
  }
  throw InputError({}, fmt::format("there is no engine '{}'", name),
                   fmt::format("--engine takes {}", listed(names, "or")));
}

bool can_do(const Engine& engine, Job::Goal goal) {
  return goal == Job::Goal::Check || engine.explore != nullptr;
}

void run_on_twin(const Job& job, const Engine& engine, const TwinSource& source) {
  std::unique_ptr<Twin> twin;
  try {
    twin = source.twin(job.budget);
  } catch (const NoTwin& obstacle) {
    throw InputError(
        {},
        fmt::format("the engine {} cannot take this model, since {}", engine.name, obstacle.what()),
        "leave out --engine, or use --engine explicit");
  } catch (const Stopped& stopped) {
    Attempt(job, engine).finish(stopped.reason(), job.budget);
    return;
  }
  const Contender only{&engine};
  race_with_twin(job, std::move(twin), {&only, 1});
}

void run_alone(const Job& job, const Engine& engine) {
  if (!can_do(engine, job.goal)) {
    throw InputError({}, fmt::format("the engine {} cannot count states", engine.name),
                     "leave out --engine");
  }
  if (!engine.symbolic) {
    Attempt(job, engine).run_here(job.options.engine_options, job.budget);
  } else if (job.subject.model->system() != nullptr) {
    const Contender only{&engine};
    race(job, {&only, 1});
  } else if (const TwinSource* source = twin_source_of(*job.subject.model)) {
    run_on_twin(job, engine, *source);
  } else {
    throw InputError({},
                     fmt::format("the engine {} needs a model made of finite variables, and this "
                                 "one is not",
                                 engine.name),
                     "leave out --engine, or use --engine explicit");
  }
}

/// Gives each specialist the properties that it claims, and returns the others.
std::vector<std::size_t> consult_specialists(const Job& job) {
  std::vector<std::size_t> rest = job.properties;
  for (const Engine& engine : job.options.engines) {
    if (engine.claims == nullptr) {
      continue;
    }
    Job part = job;
    part.properties.clear();
    std::erase_if(rest, [&](std::size_t property) {
      const bool claimed = engine.claims(*job.subject.model, job.catalogue[property].formula);
      if (claimed) {
        part.properties.push_back(property);
      }
      return claimed;
    });
    if (!part.properties.empty()) {
      run_alone(part, engine);
    }
  }
  return rest;
}

/// A specialist that claims even the formula "true" is the one to explore the model.
const Engine* specialist_explorer(const Job& job) {
  for (const Engine& engine : job.options.engines) {
    if (engine.claims != nullptr && engine.explore != nullptr &&
        engine.claims(*job.subject.model, Formula())) {
      return &engine;
    }
  }
  return nullptr;
}

template <typename Number>
Number tighter(Number limit, Number own) {
  return limit > 0 ? std::min(limit, own) : own;
}

/// Keeps only the verdicts and complete counts of a try whose limits the user never set.
class QuickAttempt : public Attempt {
 public:
  QuickAttempt(const Job& job, const Engine& engine) : Attempt(job, engine) {}

  void answer(std::size_t property, Answer answer) override {
    if (answer.verdict != Verdict::Unknown) {
      Attempt::answer(property, std::move(answer));
    }
  }
  void census(Census census) override {
    if (is_finished(census)) {
      Attempt::census(std::move(census));
    }
  }
  void finding(Finding /*finding*/) override {}
};

void glance_at(const Job& job, const Engine& engine) {
  if (job.subject.model->space().traits().has_findings || job.budget.poll() != StopReason::None) {
    return;
  }
  const Limits& limits = job.budget.limits();
  EngineOptions options = job.options.engine_options;
  options.threads = 1;
  // On a busy machine the time may pass while others run, which says nothing about the model.
  const std::clock_t enough = std::clock() + glance_processor_time;
  for (int tries = 0; tries < most_glances && !job.is_done() && std::clock() < enough; ++tries) {
    Budget budget({tighter(limits.seconds, glance_limits.seconds),
                   tighter(limits.states, glance_limits.states), limits.bytes});
    QuickAttempt glance(job, engine);
    glance.call_engine(options, budget, glance);
    if (budget.poll() != StopReason::Time || job.budget.poll() != StopReason::None) {
      break;
    }
  }
}

std::vector<Contender> contenders_for(const Job& job, bool is_listable) {
  std::vector<Contender> contenders;
  for (const Seed& seed : seeds) {
    const Engine* engine = engine_called(seed.engine, job);
    const bool is_useful = job.goal == Job::Goal::Check || seed.is_complete;
    if (engine != nullptr && is_useful && can_do(*engine, job.goal)) {
      const Share& share = is_listable ? seed.when_listable : seed.otherwise;
      contenders.push_back({engine, share.weight, share.head_start, seed.is_complete});
    }
  }
  return contenders;
}

void run_portfolio(const Job& job) {
  const System* system = job.subject.model->system();
  const bool has_symbolic = std::ranges::any_of(job.options.engines, &Engine::symbolic);
  // Whoever limits the number of states expects them to be listed.
  if (const TwinSource* source = twin_source_of(*job.subject.model);
      source != nullptr && has_symbolic && job.budget.limits().states == 0) {
    if (auto twin = run_until_large(job, required_engine(general_engine, job), *source)) {
      race_with_twin(job, std::move(twin), contenders_for(job, true));
    }
    return;
  }
  if (system == nullptr || !has_symbolic) {
    run_alone(job, required_engine(general_engine, job));
    return;
  }
  const bool small = is_small(*system);
  if (const Engine* general = engine_called(general_engine, job); general != nullptr && small) {
    glance_at(job, *general);
  }
  if (!job.is_done()) {
    race(job, contenders_for(job, small && !system->traits.is_game));
  }
}

}  // namespace

void run_engines(const Job& job) {
  if (job.options.engine != "auto") {
    run_alone(job, required_engine(job.options.engine, job));
    return;
  }
  Job general = job;
  if (!job.properties.empty()) {
    general.properties = consult_specialists(job);
    if (!general.properties.empty()) {
      run_portfolio(general);
    }
    return;
  }
  // Even with nothing to decide, an exploration finds the faults and deadlocks.
  if (const Engine* specialist = specialist_explorer(job)) {
    run_alone(general, *specialist);
    return;
  }
  general.goal = job.subject.model->system() == nullptr ? job.goal : Job::Goal::Count;
  run_portfolio(general);
}

}  // namespace doxa
