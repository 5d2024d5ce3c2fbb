#include "doxa/lang/can/space.hpp"
#include "doxa/lang/can/wording.hpp"

namespace doxa::can {
namespace {

/// From left to right.
std::vector<std::size_t> events_posted_by(const Program& program, Word body) {
  std::vector<std::size_t> events;
  for (std::vector<Word> open{body}; !open.empty();) {
    const Code& code = program.codes[open.back()];
    open.pop_back();
    if (code.kind == Code::Kind::Event || code.kind == Code::Kind::Goal) {
      events.push_back(code.first);
    } else if (code.kind == Code::Kind::Sequence || code.kind == Code::Kind::Parallel) {
      open.insert(open.end(), {code.second, code.first});
    }
  }
  return events;
}

}  // namespace

/// A goal for each event.
std::vector<PlanLibrary> Space::plan_libraries() const {
  const Program& program = layout_.terms.program;
  const std::vector<Truth> chosen = chosen_plans(layout_.terms, coverage().reached(false));
  PlanLibrary library;
  for (const Event& event : program.events) {
    PlanLibrary::Goal goal{event.name, {}, event.origin != none};
    for (const Word index : event.plans) {
      const Plan& plan = program.plans[index];
      goal.plans.push_back({plan_text(program, plan), plan.location,
                            events_posted_by(program, plan.body), chosen[index] == Truth::True});
    }
    library.goals.push_back(std::move(goal));
  }
  return {std::move(library)};
}

}  // namespace doxa::can
