#include "doxa/engine/explicit/race/triggers.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/race/race.hpp"

namespace doxa::explicit_engine {
namespace {

constexpr double least_seconds_for_triggers = 1;

class IdleTriggers final : public Observer {
 public:
  void answer(std::size_t trigger, Answer answer) override {
    if (answer.verdict == Verdict::Holds) {
      found.push_back(trigger);
    }
  }
  void remark(Remark /*remark*/) override {}
  void census(Census /*census*/) override {}

  std::vector<std::size_t> found;
};

}  // namespace

std::vector<std::size_t> find_idle_triggers(const Property& property, const Task& task,
                                            const Partitioned& partitioned, const Tuning& tuning) {
  Limits limits = task.budget.limits();
  const double spent = task.budget.elapsed_seconds();
  const double wanted = std::max(least_seconds_for_triggers, spent / 2);
  limits.seconds = limits.seconds > 0 ? std::min(wanted, (limits.seconds - spent) / 2) : wanted;
  if (property.triggers.empty() || limits.seconds <= 0) {
    return {};
  }
  const auto never = [&](const Formula& trigger) {
    return Property{.name = property.name, .formula = unary(Op::AG, negation(trigger))};
  };
  Budget budget(limits);
  IdleTriggers idle;
  Tuning brief = tuning;
  brief.always_explored = 0;
  race_plans({task.model, transformed(property.triggers, never), {}, task.options, budget, idle},
             partitioned, brief);
  std::ranges::sort(idle.found);
  return idle.found;
}

}  // namespace doxa::explicit_engine
