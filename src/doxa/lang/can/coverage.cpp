#include "doxa/lang/can/coverage.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/can/wording.hpp"

namespace doxa::can {
namespace {

std::string ability(Truth answer, std::string_view verb) {
  if (answer == Truth::Unknown) {
    return fmt::format("may or may not be able to {} (unknown)", verb);
  }
  return fmt::format("{} {}", answer == Truth::True ? "can" : "cannot", verb);
}

}  // namespace

/// Copies of a plan are one choice, in which the last stands for them all.
std::vector<Truth> chosen_plans(const Terms& terms, std::span<const Truth> reached) {
  const Program& program = terms.program;
  std::vector<Truth> selected(program.plans.size());
  for (std::size_t index = selected.size(); index-- > 0;) {
    const Plan& plan = program.plans[index];
    const bool has_stand_in =
        plan.next_copy != none && terms.options.plan_choice == Options::PlanChoice::Any;
    selected[index] = has_stand_in ? selected[program.events[plan.event].plans[plan.next_copy]]
                                   : reached[Probes::plan(index)];
  }
  return selected;
}

void Coverage::record(Word intention, const Step& step) {
  const Program& program = terms_.program;
  if (step.rule == Step::Rule::Act) {
    seen_[probes_.action(step.subject)] = true;
  }
  if (step.plan != none) {
    seen_[Probes::plan(step.plan)] = true;
  }
  const Word owner = terms_.node(intention).owner;
  if (step.term == none || owner == none) {
    return;
  }
  const Node after = terms_.node(step.term);
  if (terms_.is_bare(after, Node::Kind::Fail)) {
    seen_[probes_.failure(program.origins[owner].event)] = true;
  } else if (terms_.is_bare(after, Node::Kind::Nil)) {
    seen_[probes_.success(program.origins[owner].event)] = true;
  }
}

void Coverage::merge(std::span<const Truth> reached) {
  for (std::size_t probe = 0; probe < seen_.size(); ++probe) {
    seen_[probe] = seen_[probe] || reached[probe] == Truth::True;
  }
}

std::vector<Truth> Coverage::reached(bool complete) const {
  const Truth unseen = complete ? Truth::False : Truth::Unknown;
  return transformed(seen_, [&](const bool is_seen) { return is_seen ? Truth::True : unseen; });
}

std::vector<Finding> findings_of(const Terms& terms, std::span<const Truth> reached) {
  const Program& program = terms.program;
  const Probes probes(program);
  std::vector<Finding> found;
  for (Word index = 0; index < program.origins.size(); ++index) {
    if (program.events[program.origins[index].event].origin != index) {
      continue;
    }
    const Origin& origin = program.origins[index];
    const std::string& name = program.events[origin.event].name;
    const Truth succeeds = reached[probes.success(origin.event)];
    const Truth fails = reached[probes.failure(origin.event)];
    found.push_back({"external event",
                     name,
                     fmt::format("the event '{}' {} and {}", name, ability(succeeds, "succeed"),
                                 ability(fails, "fail")),
                     {{"can succeed", succeeds}, {"can fail", fails}},
                     origin.location});
  }
  const std::vector<Truth> selected = chosen_plans(terms, reached);
  for (Word index = 0; index < program.plans.size(); ++index) {
    if (const Plan& plan = program.plans[index]; selected[index] == Truth::False) {
      const std::string& event = program.events[plan.event].name;
      found.push_back(
          {"unused plan",
           plan_text(program, plan),
           fmt::format("the plan for '{}' on line {} is never chosen", event, plan.location.line()),
           {},
           plan.location});
    }
  }
  for (Word index = 0; index < program.actions.size(); ++index) {
    if (const Action& action = program.actions[index];
        reached[probes.action(index)] == Truth::False) {
      found.push_back({"unused action",
                       action.name,
                       fmt::format("the action '{}' is never carried out", action.name),
                       {},
                       action.location});
    }
  }
  return found;
}

}  // namespace doxa::can
