#include "doxa/lang/can/space.hpp"

#include <fmt/core.h>

namespace doxa::can {

StateSpace::Traits Space::traits() const {
  Traits traits;
  traits.stops_repeat = true;
  traits.has_findings = true;
  traits.omits_changes = true;
  traits.is_faultless = true;
  traits.has_costs = std::ranges::any_of(layout_.terms.program.odds,
                                         [](const Odds& odds) { return odds.cost.numerator != 0; });
  traits.has_probabilities = layout_.terms.program.has_weights ||
                             layout_.terms.options.plan_choice == Options::PlanChoice::Weighted;
  return traits;
}

std::vector<Finding> Space::findings(bool complete) const {
  return findings_of(layout_.terms, coverage().reached(complete));
}

std::string Space::explain_growth() const {
  const std::lock_guard lock(mutex_);
  if (!growth_ || growth_->event == none) {
    return {};
  }
  return fmt::format(
      "the event '{}' is posted inside its own plans, and each level of that recursion makes new "
      "states; if it need not end, repeat it with a goal instead",
      layout_.terms.program.events[growth_->event].name);
}

Growth Space::growth(StepSink& sink) const {
  const std::lock_guard lock(mutex_);
  if (!growth_) {
    const std::optional<Word> chosen = layout_.terms.options.max_depth;
    growth_ = chosen ? Growth{none, *chosen} : analyse_growth(layout_, initial_state(), sink);
  }
  return *growth_;
}

Coverage Space::coverage() const {
  const std::lock_guard lock(mutex_);
  return coverage_;
}

void Space::add_coverage(std::span<const Truth> reached) const {
  const std::lock_guard lock(mutex_);
  coverage_.merge(reached);
}

}  // namespace doxa::can
