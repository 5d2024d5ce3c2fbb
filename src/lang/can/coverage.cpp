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
      posted_(terms.program.events.size()),
      selected_(terms.slots.slots.size()),
      executed_(terms.program.actions.size()),
      succeeded_(terms.program.origins.size() + 1),
      failed_(succeeded_.size()) {}

/// A success is credited as soon as nothing can prevent it, while the term still shows its owner.
bool Coverage::is_bound_to_succeed(Word term) const {
  Node node = terms_.node(term);
  if (node.kind != Node::Kind::Nil || node.depth > 8) {
    return false;
  }
  do {
    node = terms_.node(node.frame);
  } while (node.kind == Node::Kind::Backup);
  return node.kind == Node::Kind::Root || node.kind == Node::Kind::Tag;
}

void Coverage::record(Word intention, const Step& step) {
  if (step.rule == Step::Rule::Post) {
    posted_[step.subject] = true;
  } else if (step.rule == Step::Rule::Act) {
    executed_[step.subject] = true;
  }
  if (step.slot != none) {
    selected_[step.slot] = true;
  }
  if (step.term == none) {
    return;
  }
  const std::size_t origins = terms_.program.origins.size();
  const std::size_t owner =
      origins == 1 ? 0 : std::min<std::size_t>(terms_.node(intention).owner, origins);
  if (terms_.is_bare(terms_.node(step.term), Node::Kind::Fail)) {
    failed_[owner] = true;
  } else if (is_bound_to_succeed(step.term) && !is_bound_to_succeed(intention)) {
    succeeded_[owner] = true;
  }
}

void Coverage::merge(const Coverage& other) {
  merge_flags(posted_, other.posted_);
  merge_flags(selected_, other.selected_);
  merge_flags(executed_, other.executed_);
  merge_flags(succeeded_, other.succeeded_);
  merge_flags(failed_, other.failed_);
}

Truth Coverage::can_end(Word event, const std::vector<bool>& endings, bool complete) const {
  const std::vector<Origin>& origins = terms_.program.origins;
  bool is_alone = true;
  for (std::size_t origin = 0; origin < origins.size(); ++origin) {
    if (origins[origin].event == event && endings[origin]) {
      return Truth::True;
    }
    is_alone = is_alone && origins[origin].event == event;
  }
  if (endings.back()) {
    return is_alone ? Truth::True : Truth::Unknown;
  }
  return complete ? Truth::False : Truth::Unknown;
}

std::vector<Truth> Coverage::selections() const {
  const std::vector<PlanSlots::Slot>& slots = terms_.slots.slots;
  // Selecting one copy of a plan is selecting any, so the copies are judged together.
  std::vector<Word> first_copies(slots.size(), none);
  std::vector<bool> selected(slots.size());
  for (Word slot = 0; slot < slots.size(); ++slot) {
    first_copies[slot] = std::min(first_copies[slot], slot);
    if (slots[slot].next_copy != none) {
      first_copies[slots[slot].next_copy] = first_copies[slot];
    }
    selected[first_copies[slot]] = selected[first_copies[slot]] || selected_[slot];
  }
  const auto was_posted = [&](Word plan) { return posted_[terms_.program.plans[plan].event]; };
  std::vector<Truth> answers(terms_.program.plans.size(), Truth::False);
  for (Word slot = 0; slot < slots.size(); ++slot) {
    const Word first = first_copies[slot];
    const bool is_shared = std::ranges::count_if(slots[first].plans, was_posted) > 1;
    for (const Word plan : slots[slot].plans) {
      if (selected[first] && was_posted(plan)) {
        answers[plan] = is_shared ? Truth::Unknown : Truth::True;
      }
    }
  }
  return answers;
}

bool Coverage::is_ambiguous() const {
  const auto is_open = [&](const Origin& origin) {
    return can_end(origin.event, succeeded_, true) == Truth::Unknown ||
           can_end(origin.event, failed_, true) == Truth::Unknown;
  };
  return std::ranges::any_of(terms_.program.origins, is_open) ||
         std::ranges::count(selections(), Truth::Unknown) > 0;
}

std::vector<Finding> Coverage::findings(bool complete) const {
  const Program& program = terms_.program;
  std::vector<Finding> found;
  for (Word index = 0; index < program.origins.size(); ++index) {
    if (terms_.slots.first_origins[index] != index) {
      continue;
    }
    const Origin& origin = program.origins[index];
    const std::string& name = program.events[origin.event].name;
    const Truth succeeds = can_end(origin.event, succeeded_, complete);
    const Truth fails = can_end(origin.event, failed_, complete);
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
  const std::vector<Truth> selected = selections();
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
