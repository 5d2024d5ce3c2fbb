#include "doxa/evidence/check/play.hpp"

#include <algorithm>

namespace doxa {
namespace {

Play::Status status_in(const Word* state, std::uint64_t steps, const Play::Rules& rules) {
  using enum Play::Status;
  const Aim& aim = rules.aim;
  if (aim.is_next) {
    return steps == 0 ? Pending : (rules.may_hold(aim.goal, state) ? Won : Lost);
  }
  const Play::Status early = aim.lasts ? Lost : Won;
  const Play::Status late = aim.lasts ? Won : Lost;
  if (rules.may_hold(aim.goal, state) != aim.lasts) {
    return early;
  }
  return rules.may_hold(aim.way, state) == aim.lasts || steps == aim.steps ? late : Pending;
}

}  // namespace

std::optional<Aim> Aim::of(const Formula& formula) {
  const Formula& path = formula.operand();
  const Op op = path.op();
  if (op < Op::Next || op > Op::Release) {
    return std::nullopt;
  }
  const bool lasts = op == Op::Globally || op == Op::Release;
  Aim aim{path.operands().size() == 2 ? path.operand(0) : Formula::constant(!lasts),
          path.operands().back(), lasts};
  aim.is_next = op == Op::Next;
  aim.steps = formula.op() == Op::Measure ? formula.measure().steps : std::nullopt;
  if (const Formula both = aim.goal; op == Op::Globally && both.op() == Op::And &&
                                     both.operands().size() == 2 &&
                                     both.operand(1).op() == Op::Finally) {
    aim.goal = both.operand(0);
    aim.recurring = both.operand(1).operand();
  }
  const bool has_form =
      aim.way.is_state_formula() && aim.goal.is_state_formula() && aim.recurring.is_propositional();
  return has_form ? std::optional(aim) : std::nullopt;
}

Play::Play(const Rules& rules, Stepper& stepper, const std::optional<State>& start,
           Budget& budget) {
  const std::size_t width = stepper.width();
  const auto enter = [&](const Word* state, Word memory, Status status, Word steps) {
    State key(state, state + width);
    status = status == Status::Lost ? status : status_in(state, steps, rules);
    key.insert(key.end(), {rules.policy.remember(memory, state), static_cast<Word>(status),
                           status == Status::Lost ? 0 : steps});
    const Word node = keys.intern(key);
    nodes.resize(keys.size(), {status});
    return node;
  };
  constexpr std::size_t words_for_telling = 32;  // What finding a state's rule costs, in states.
  std::size_t spent = 0;
  BoundedList steps(width, true, [&](std::size_t words) {
    budget.check();
    return words <= rules.effort - std::min(rules.effort, spent);
  });
  try {
    start ? static_cast<void>(std::ranges::copy(*start, steps.add()))
          : stepper.initial_states(steps);
  } catch (const Stopped&) {
    is_complete = false;
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    enter(steps[i], Policy::at_start, Status::Pending, 0);
  }
  start_count = nodes.size();
  for (Word node = 0; node < nodes.size(); ++node) {
    const Status status = nodes[node].status;
    if (status == Status::Won || (status == Status::Lost && !rules.is_fair)) {
      continue;
    }
    const Word* from = state(node);
    const Word memory = from[width];
    const Word taken = rules.aim.is_next || rules.aim.steps ? from[width + 2] + 1 : 0;
    spent += (steps.size() + words_for_telling) * width;
    steps.clear();
    try {
      steps.keep_alive();
      stepper.expand(from, steps);
    } catch (const Stopped&) {
      is_complete = false;
      return;
    }
    is_complete = is_complete && steps.is_complete();
    std::vector<Choice> choices;
    if (steps.size() == 0 && rules.stops_repeat) {
      choices.push_back({0, {{enter(from, memory, status, taken), 1}}});
    }
    const bool is_stop = !choices.empty() || steps.choices().empty();
    const std::vector<std::size_t> chosen =
        is_stop ? std::vector<std::size_t>() : rules.policy.choose(from, memory, steps);
    if (!is_stop && chosen.empty() && !rules.policy.is_whole) {
      is_complete = false;
      continue;
    }
    for (std::size_t i = 0;
         !is_stop && i < (chosen.empty() ? steps.choices().size() : chosen.size()); ++i) {
      const StepList::Choice& listed = steps.choices()[chosen.empty() ? i : chosen[i]];
      Choice& choice = choices.emplace_back(Choice{static_cast<double>(listed.cost.numerator) /
                                                   static_cast<double>(listed.cost.denominator)});
      double total = 0;
      for (std::size_t k = 0; k < listed.outcome_count; ++k) {
        total += static_cast<double>(steps.weight(listed.first_outcome + k));
      }
      for (std::size_t k = listed.first_outcome; k < listed.first_outcome + listed.outcome_count;
           ++k) {
        if (const auto weight = static_cast<double>(steps.weight(k)); weight > 0 || total == 0) {
          choice.outcomes.emplace_back(enter(steps[k], memory, status, taken),
                                       weight / std::max(total, 1.0));
        }
      }
    }
    nodes[node].is_stuck = choices.empty() && steps.is_complete();
    nodes[node].choices = std::move(choices);
  }
}

}  // namespace doxa
