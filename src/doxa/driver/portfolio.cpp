#include "doxa/driver/portfolio.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "doxa/base/words.hpp"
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
constexpr Limits quick_limits{.seconds = 0.02, .states = 3000};
constexpr std::clock_t quick_processor_time = CLOCKS_PER_SEC / 100;
constexpr int most_quick_tries = 5;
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

/// Engines of one family share most of their code.
std::string_view family_of(std::string_view engine) {
  static const std::map<std::string_view, std::string_view> heads = {
      {"bmc-bdd", "bdd"}, {"distributed", general_engine}, {"ic3", "bmc-sat"}};
  return heads.contains(engine) ? heads.at(engine) : engine;
}

bool can_do(const Engine& engine, Job::Goal goal) {
  return goal == Job::Goal::Check || engine.explore != nullptr;
}

template <typename Number>
Number tighter(Number limit, Number own) {
  return limit > 0 ? std::min(limit, own) : own;
}

/// Keeps only the verdicts and complete counts of a try whose limits the user never set.
class QuickAttempt : public Attempt {
 public:
  using Attempt::Attempt;

  void answer(std::size_t property, Answer answer) override {
    if (answer.verdict != Verdict::Unknown) {
      Attempt::answer(property, std::move(answer));
    }
  }
  void census(Census census) override {
    if (census.is_finished()) {
      Attempt::census(std::move(census));
    }
  }
  void finding(Finding /*finding*/) override {}
};

void try_quickly(const Job& job, const Engine& engine) {
  if (job.subject.model->space().traits().has_findings || job.budget.poll() != StopReason::None) {
    return;
  }
  const Limits& limits = job.budget.limits();
  // On a busy machine the time may pass while others run, which says nothing about the model.
  const std::clock_t enough = std::clock() + quick_processor_time;
  for (int tries = 0; tries < most_quick_tries && !job.is_done() && std::clock() < enough;
       ++tries) {
    Budget budget({tighter(limits.seconds, quick_limits.seconds),
                   tighter(limits.states, quick_limits.states), limits.bytes});
    Job brief = job.about(job.subject, job.catalogue, budget, job.board);
    brief.goal = job.goal;
    brief.properties = job.properties;
    brief.options.threads = 1;
    QuickAttempt attempt(brief, engine);
    attempt.call_engine(attempt);
    if (budget.poll() != StopReason::Time || job.budget.poll() != StopReason::None) {
      break;
    }
  }
}

}  // namespace

Portfolio::Portfolio(std::span<const Engine> engines, std::string_view name) {
  for (const Engine& engine : engines) {
    engines_.push_back(&engine);
  }
  chosen_ = name == "auto" ? nullptr : &required(name);
}

const Engine* Portfolio::find(std::string_view name) const {
  const auto found = std::ranges::find(engines_, name, &Engine::name);
  return found == engines_.end() ? nullptr : *found;
}

const Engine& Portfolio::required(std::string_view name) const {
  if (const Engine* engine = find(name)) {
    return *engine;
  }
  std::vector<std::string> names{"auto"};
  std::ranges::transform(engines_, std::back_inserter(names), &Engine::name);
  throw InputError(Diag::Usage, {}, fmt::format("there is no engine '{}'", name),
                   fmt::format("--engine takes {}", listed(names, "or")));
}

const Engine* Portfolio::sharing_engine() const {
  const auto found = std::ranges::find_if(
      engines_, [&](const Engine* engine) { return engine->leave != nullptr; });
  return found == engines_.end() ? nullptr : *found;
}

Portfolio Portfolio::naming(std::string_view name) const {
  Portfolio other = *this;
  other.chosen_ = name == "auto" ? nullptr : &required(name);
  return other;
}

Portfolio Portfolio::independent_of(std::string_view name) const {
  Portfolio others = naming("auto");
  std::erase_if(others.engines_, [&](const Engine* engine) {
    return family_of(engine->name) == family_of(name) || engine->claims != nullptr;
  });
  return others;
}

std::vector<Contender> Portfolio::contenders_for(const Job& job, bool is_listable) const {
  std::vector<Contender> contenders;
  for (const Seed& seed : seeds) {
    const Engine* engine = find(seed.engine);
    const bool is_useful = job.goal == Job::Goal::Check || seed.is_complete;
    if (engine != nullptr && is_useful && can_do(*engine, job.goal)) {
      const Share& share = is_listable ? seed.when_listable : seed.otherwise;
      contenders.push_back({engine, share.weight, share.head_start, seed.is_complete});
    }
  }
  return contenders;
}

/// Those that show a state to be unreachable.
std::vector<Contender> Portfolio::provers() const {
  std::vector<Contender> both{{find("bdd"), 4, 0.2, true}, {find("ic3")}};
  std::erase_if(both, [](const Contender& contender) { return contender.engine == nullptr; });
  return both;
}

void Portfolio::run_alone(const Job& job, const Engine& engine) const {
  const auto refusal = [&](const std::string& why,
                           const char* hint = "leave out --engine, or use --engine explicit") {
    return InputError(Diag::Unsupported, {}, fmt::format("the engine {} {}", engine.name, why),
                      hint);
  };
  const Contender only{&engine};
  if (!can_do(engine, job.goal)) {
    throw refusal("cannot count states", "leave out --engine");
  }
  if (!engine.symbolic) {
    return Attempt(job, engine).run_here();
  }
  if (job.subject.model->system() != nullptr) {
    return race(job, {&only, 1});
  }
  const TwinSource* source = twin_source_of(*job.subject.model);
  if (source == nullptr) {
    throw refusal("needs a model made of finite variables, and this one is not");
  }
  std::unique_ptr<Twin> twin;
  try {
    twin = source->twin(job.budget);
  } catch (const NoTwin& obstacle) {
    throw refusal(fmt::format("cannot take this model, since {}", obstacle.what()));
  } catch (const Stopped& stopped) {
    return Attempt(job, engine).finish(Reason::limit(stopped.reason(), job.budget));
  }
  race_with_twin(job, std::move(twin), {&only, 1}, provers());
}

void Portfolio::run_general(const Job& job) const {
  const System* system = job.subject.model->system();
  const bool has_symbolic = std::ranges::any_of(engines_, &Engine::symbolic);
  // Whoever limits the number of states expects them to be listed.
  if (const TwinSource* source = twin_source_of(*job.subject.model);
      source != nullptr && has_symbolic && job.budget.limits().states == 0) {
    if (auto twin = run_until_large(job, required(general_engine), *source)) {
      race_with_twin(job, std::move(twin), contenders_for(job, true), provers());
    }
    return;
  }
  if (system == nullptr || !has_symbolic) {
    return run_alone(job, required(general_engine));
  }
  const bool small = is_small(*system);
  if (const Engine* general = find(general_engine); general != nullptr && small) {
    try_quickly(job, *general);
  }
  if (!job.is_done()) {
    race(job, contenders_for(job, small && !system->traits.is_game));
  }
}

void Portfolio::run(const Job& job) const {
  if (chosen_ != nullptr) {
    return run_alone(job, *chosen_);
  }
  const Model& model = *job.subject.model;
  Job rest = job;
  for (const Engine* engine : engines_) {
    if (engine->claims == nullptr) {
      continue;
    }
    // A specialist that claims even the formula "true" is the one to explore the model.
    if (job.properties.empty() && engine->explore != nullptr && engine->claims(model, Formula())) {
      return run_alone(job, *engine);
    }
    Job part = rest;
    const auto is_claimed = [&](std::size_t i) {
      return engine->claims(model, job.catalogue[i].formula);
    };
    std::erase_if(part.properties, std::not_fn(is_claimed));
    if (std::erase_if(rest.properties, is_claimed) > 0) {
      run_alone(part, *engine);
    }
  }
  // Even with nothing to decide, an exploration finds the faults and deadlocks.
  rest.goal = job.properties.empty() && model.system() != nullptr ? Job::Goal::Count : job.goal;
  if (job.properties.empty() || !rest.properties.empty()) {
    run_general(rest);
  }
}

}  // namespace doxa
