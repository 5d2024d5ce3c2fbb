#include "doxa/model/state_space.hpp"

#include <algorithm>

#include "doxa/model/narrator.hpp"

namespace doxa {
namespace {

std::size_t sample_outcome(const StepList& steps, const StepList::Choice& choice, Random& random) {
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < choice.outcome_count; ++i) {
    total += steps.weight(choice.first_outcome + i);
  }
  if (total == 0) {
    return choice.first_outcome + random.below(choice.outcome_count);
  }
  std::size_t outcome = choice.first_outcome;
  for (std::uint64_t ticket = random.below(total); ticket >= steps.weight(outcome); ++outcome) {
    ticket -= steps.weight(outcome);
  }
  return outcome;
}

}  // namespace

void Stepper::view(const Word* /*state*/, AgentId /*agent*/, std::vector<Word>& /*seen*/) {
  throw InternalError("asked for an agent's view in a model that has none");
}

const StepList& Stepper::list_steps(const Word* state) {
  listed_.clear();
  expand(state, listed_);
  return listed_;
}

const StepList& Stepper::list_initial_states() {
  listed_.clear();
  initial_states(listed_);
  return listed_;
}

std::optional<State> Stepper::sample_initial(Random& random) {
  const StepList& states = list_initial_states();
  if (states.size() == 0) {
    return std::nullopt;
  }
  const Word* chosen = states[random.below(states.size())];
  return State(chosen, chosen + width_);
}

bool Stepper::sample_step(const Word* state, Random& random, Word* next,
                          std::vector<Hazard>& hazards) {
  const StepList& steps = list_steps(state);
  hazards.insert(hazards.end(), steps.hazards().begin(), steps.hazards().end());
  if (steps.size() == 0) {
    return false;
  }
  while (true) {
    const StepList::Choice& choice = steps.choices()[random.below(steps.choices().size())];
    if (choice.outcome_count > 0) {
      std::copy_n(steps[sample_outcome(steps, choice, random)], width_, next);
      return true;
    }
  }
}

bool Stepper::is_initial(const Word* state) {
  return list_initial_states().contains(state);
}

bool Stepper::is_step(const Word* from, const Word* to) {
  return list_steps(from).contains(to);
}

bool Stepper::is_stop(const Word* state) {
  const StepList& steps = list_steps(state);
  return steps.size() == 0 && steps.is_complete();
}

StepStory Narrator::describe_choice(const Word* state, std::size_t index) {
  StepList steps(stepper().width());
  stepper().expand(state, steps);
  const StepList::Choice& choice = steps.choices().at(index);
  return choice.outcome_count == 0 ? StepStory()
                                   : describe_step(state, steps[choice.first_outcome]);
}

std::unique_ptr<Narrator> StateSpace::narrator() const {
  throw InternalError("asked to tell the states of a space that only a search should see");
}

Truth evaluate(const Formula& formula, const Word* state, Stepper& stepper) {
  const auto operand = [&](std::size_t index) {
    return evaluate(formula.operand(index), state, stepper);
  };
  switch (formula.op()) {
    case Op::True:
      return Truth::True;
    case Op::False:
      return Truth::False;
    case Op::Atom:
      return stepper.evaluate(state, formula.atom_id());
    case Op::Not:
      return opposite(operand(0));
    case Op::Implies:
      return combine(opposite(operand(0)), operand(1), Truth::True);
    case Op::Iff: {
      const Truth left = operand(0);
      const Truth right = operand(1);
      const bool known = left != Truth::Unknown && right != Truth::Unknown;
      return known ? truth_of(left == right) : Truth::Unknown;
    }
    case Op::And:
    case Op::Or: {
      const Truth decisive = truth_of(formula.op() == Op::Or);
      Truth value = opposite(decisive);
      for (std::size_t i = 0; i < formula.operands().size() && value != decisive; ++i) {
        value = combine(value, operand(i), decisive);
      }
      return value;
    }
    case Op::ForEvery:
    case Op::ForSome:
      return stepper.evaluate_quantified(state, formula);
    default:
      throw InternalError("a temporal formula was evaluated in a single state");
  }
}

}  // namespace doxa
