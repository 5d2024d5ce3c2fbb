#include "doxa/lang/can/coverage.hpp"

#include <fmt/core.h>

#include "doxa/lang/can/wording.hpp"

namespace doxa::can {
namespace {

void merge_flags(std::vector<bool>& into, const std::vector<bool>& from) {
  for (std::size_t i = 0; i < into.size(); ++i) {
    into[i] = into[i] || from[i];
  }
}

std::string ability(Truth answer, std::string_view verb) {
  if (answer == Truth::Unknown) {
    return fmt::format("may or may not be able to {} (unknown)", verb);
  }
  return fmt::format("{} {}", answer == Truth::True ? "can" : "cannot", verb);
}

}  // namespace

Coverage::Coverage(const Terms& terms)
    : terms_(terms),
      selected_(terms.program.plans.size()),
      executed_(terms.program.actions.size()),
      succeeded_(terms.program.events.size()),
      failed_(terms.program.events.size()) {}

void Coverage::record(Word intention, const Step& step) {
  const Program& program = terms_.program;
  if (step.rule == Step::Rule::Act) {
    executed_[step.subject] = true;
  }
  if (step.plan != none) {
    selected_[step.plan] = true;
  }
  const Word owner = terms_.node(intention).owner;
  if (step.term == none || owner == none) {
    return;
  }
  const Node after = terms_.node(step.term);
  if (terms_.is_bare(after, Node::Kind::Fail)) {
    failed_[program.origins[owner].event] = true;
  } else if (terms_.is_bare(after, Node::Kind::Nil)) {
    succeeded_[program.origins[owner].event] = true;
  }
}

void Coverage::merge(const Coverage& other) {
  merge_flags(selected_, other.selected_);
  merge_flags(executed_, other.executed_);
  merge_flags(succeeded_, other.succeeded_);
  merge_flags(failed_, other.failed_);
}

std::vector<bool> Coverage::chosen_plans() const {
  const Program& program = terms_.program;
  // Copies of a plan are one choice, in which the last stands for them all.
  std::vector<bool> selected = selected_;
  for (std::size_t index = selected.size(); index-- > 0;) {
    const Plan& plan = program.plans[index];
    if (plan.next_copy != none && terms_.options.plan_choice == Options::PlanChoice::Any) {
      selected[index] = selected[program.events[plan.event].plans[plan.next_copy]];
    }
  }
  return selected;
}

std::vector<Finding> Coverage::findings(bool complete) const {
  const Program& program = terms_.program;
  const Truth unseen = complete ? Truth::False : Truth::Unknown;
  std::vector<Finding> found;
  for (Word index = 0; index < program.origins.size(); ++index) {
    if (program.events[program.origins[index].event].origin != index) {
      continue;
    }
    const Origin& origin = program.origins[index];
    const std::string& name = program.events[origin.event].name;
    const Truth succeeds = succeeded_[origin.event] ? Truth::True : unseen;
    const Truth fails = failed_[origin.event] ? Truth::True : unseen;
    found.push_back({"external event",
                     name,
                     fmt::format("the event '{}' {} and {}", name, ability(succeeds, "succeed"),
                                 ability(fails, "fail")),
                     {{"can succeed", succeeds}, {"can fail", fails}},
                     origin.location});
  }
  if (!complete) {
    return found;
  }
  const std::vector<bool> selected = chosen_plans();
  for (Word index = 0; index < program.plans.size(); ++index) {
    if (const Plan& plan = program.plans[index]; !selected[index]) {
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
    if (const Action& action = program.actions[index]; !executed_[index]) {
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
