#include "doxa/lang/labs/evaluator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "doxa/lang/labs/arithmetic.hpp"

namespace doxa::labs {

namespace {

/// The body of a quantifier costs about as much as this many cells.
constexpr std::size_t work_of_an_instance = 10;

}  // namespace

void Evaluator::set_actor(const Species& species, Expr id) {
  species_ = &species;
  self_ = id;
}

Expr Evaluator::value(const Term& term) {
  switch (term.kind) {
    case Term::Kind::Number:
    case Term::Kind::Truth:
      return graph_.constant(term.value);
    case Term::Kind::Self:
      return self_;
    case Term::Kind::Party:
      return parties_[term.value];
    case Term::Kind::Agent:
    case Term::Kind::Local: {
      const Expr cell = target_cell(term);
      return graph_.select(cell, slot(term.value));
    }
    case Term::Kind::Variable:
      return read(term);
    case Term::Kind::Abs:
      return absolute(graph_, value(term.operands[0]));
    case Term::Kind::Min:
    case Term::Kind::Max: {
      const Expr left = value(term.operands[0]);
      const Expr right = value(term.operands[1]);
      return term.kind == Term::Kind::Min
                 ? graph_.if_then_else(graph_.less(left, right), left, right)
                 : graph_.if_then_else(graph_.less(left, right), right, left);
    }
    case Term::Kind::If:
      return if_then_else(term);
    case Term::Kind::AnyOf:
      return any_of(term);
    case Term::Kind::Arithmetic:
      return arithmetic(term);
    case Term::Kind::Compare:
      return polarity_ ? comparison_in_property(term) : arithmetic(term);
    case Term::Kind::Not:
      return negated(term.operands[0]);
    case Term::Kind::Logic:
      return logic(term);
    default:
      return quantified(term);
  }
}

Expr Evaluator::arithmetic(const Term& term) {
  Expr result = value(term.operands[0]);
  for (std::size_t i = 0; i < term.operators.size(); ++i) {
    const Operator op = term.operators[i];
    const Expr operand = value(term.operands[i + 1]);
    if (op == Operator::Divide || op == Operator::Round || op == Operator::Modulo) {
      add_obstacle(graph_.negate(operand), FaultKind::ZeroDivisor, term.operands[i + 1]);
    }
    result = apply(graph_, op, result, operand);
    if (const Expr fits = lies_in(graph_, result, wide_range); fits != Expressions::yes) {
      add_obstacle(graph_.negate(fits), FaultKind::WideOverflow, term);
      // This changes no value that fits, and keeps the ranges of later products within bounds.
      result = graph_.remainder(result, graph_.constant(wide_range.high + 1));
    }
  }
  return result;
}

Expr Evaluator::if_then_else(const Term& term) {
  const Expr condition = value(term.operands[0]);
  const Expr then = value_when(condition, term.operands[1]);
  const Expr otherwise = value_when(graph_.negate(condition), term.operands[2]);
  return graph_.if_then_else(condition, then, otherwise);
}

/// The input is the distance from the low end, so `[x..x+2]` has two values however wide x is.
Expr Evaluator::any_of(const Term& term) {
  const Expr low = value(term.operands[0]);
  const Expr high = value(term.operands[1]);
  const Expr width = graph_.subtract(high, low);
  const Expr distance = inputs_->choose({0, std::max<Value>(graph_[width].range.high - 1, 0)});
  require(graph_.less(distance, width));
  const Expr chosen = graph_.add(low, distance);
  const bool fits = lies_in(graph_, chosen, wide_range) == Expressions::yes;
  return fits ? chosen : graph_.remainder(chosen, graph_.constant(wide_range.high + 1));
}

Expr Evaluator::logic(const Term& term) {
  std::vector<Expr> operands{value(term.operands[0])};
  for (std::size_t i = 0; i < term.operators.size(); ++i) {
    const bool is_and = term.operators[i] == Operator::And;
    extend_junction(operands, is_and, term.operands[i + 1]);
    if (i + 1 == term.operators.size() || term.operators[i + 1] != term.operators[i]) {
      operands = {is_and ? graph_.all(operands) : graph_.any(operands)};
    }
  }
  return operands[0];
}

Expr Evaluator::quantified(const Term& term) {
  const Species& species = *program_.find_species(term.name);
  const AgentId count = is_consensus(term) ? std::min<AgentId>(species.count, 1) : species.count;
  std::vector<Expr> instances;
  for (AgentId agent = species.first; agent < species.first + count; ++agent) {
    storage_.spend(work_of_an_instance, term.location);
    slot(term.value) = {graph_.constant(agent)};
    if (term.kind == Term::Kind::Count) {
      const Expr counts = value(term.operands[0]);
      instances = {instances.empty() ? counts : graph_.add(instances[0], counts)};
    } else {
      extend_junction(instances, term.kind == Term::Kind::ForAll, term.operands[0]);
    }
  }
  if (term.kind == Term::Kind::Count) {
    return instances.empty() ? Expressions::no : instances[0];
  }
  return term.kind == Term::Kind::ForAll ? graph_.all(instances) : graph_.any(instances);
}

/// `next` is reached only if the operands so far leave the answer open.
void Evaluator::extend_junction(std::vector<Expr>& operands, bool is_and, const Term& next) {
  const std::size_t first = obstacles_.size();
  const Expr operand = value(next);
  if (obstacles_.size() > first) {
    operands = {is_and ? graph_.all(operands) : graph_.any(operands)};
    restrict_obstacles(first, is_and ? operands[0] : graph_.negate(operands[0]));
  }
  operands.push_back(operand);
}

Expr Evaluator::value_when(Expr reached, const Term& term) {
  const std::size_t first = obstacles_.size();
  const std::size_t first_input = inputs_ != nullptr ? inputs_->used().size() : 0;
  const Expr result = value(term);
  restrict_obstacles(first, reached);
  // A choice that is not reached makes no difference, so one of its values is enough.
  for (std::size_t i = first_input; inputs_ != nullptr && i < inputs_->used().size(); ++i) {
    require(graph_.any({reached, graph_.negate(storage_.system().read(inputs_->used()[i]))}));
  }
  return result;
}

void Evaluator::restrict_obstacles(std::size_t first, Expr reached) {
  for (std::size_t i = first; i < obstacles_.size(); ++i) {
    obstacles_[i].holds = graph_.all({reached, obstacles_[i].holds});
  }
}

Expr Evaluator::defined_and_true(const Term& condition) {
  const std::size_t first = obstacles_.size();
  unset_mentions_.clear();
  const Expr holds = value(condition);
  const Expr defined = graph_.negate(graph_.any(unset_mentions_));
  restrict_obstacles(first, defined);
  return graph_.all({defined, holds});
}

// Kleene's logic in two values: an undefined comparison gets whichever value does not help.
Expr Evaluator::known_true(const Term& predicate) {
  polarity_ = true;
  const Expr holds = value(predicate);
  polarity_.reset();
  return holds;
}

Expr Evaluator::comparison_in_property(const Term& term) {
  const bool positive = *std::exchange(polarity_, std::nullopt);
  const Expr holds = defined_and_true(term);
  polarity_ = positive;
  return positive ? holds : graph_.any({holds, graph_.any(unset_mentions_)});
}

Expr Evaluator::negated(const Term& operand) {
  const std::optional<bool> outer = polarity_;
  polarity_ = outer ? std::optional(!*outer) : outer;
  const Expr holds = value(operand);
  polarity_ = outer;
  return graph_.negate(holds);
}

Expr Evaluator::link(const Term& condition, Expr sender, Expr receiver, Expr when) {
  if (when == Expressions::no) {
    return Expressions::no;
  }
  storage_.spend(1, condition.location);
  const std::size_t first = obstacles_.size();
  parties_ = {sender, receiver};
  const Expr linked = defined_and_true(condition);
  restrict_obstacles(first, when);
  return linked;
}

void Evaluator::require(Expr condition) {
  if (condition != Expressions::yes) {
    obstacles_.push_back({graph_.negate(condition)});
  }
}

void Evaluator::add_obstacle(Expr holds, FaultKind fault, const Term& term, Value size) {
  if (holds != Expressions::no) {
    obstacles_.push_back({holds, fault, &term, size});
  }
}

std::vector<Expr>& Evaluator::slot(Value number) {
  if (number >= std::ssize(slots_)) {
    slots_.resize(number + 1);
  }
  return slots_[number];
}

Expr Evaluator::passes() {
  std::vector<Expr> conditions;
  conditions.reserve(obstacles_.size());
  for (const Obstacle& obstacle : obstacles_) {
    conditions.push_back(graph_.negate(obstacle.holds));
  }
  return graph_.all(std::move(conditions));
}

std::vector<GuardedHazard> Evaluator::hazards() {
  std::vector<GuardedHazard> found;
  std::vector<Expr> passed;
  for (const Obstacle& obstacle : obstacles_) {
    if (obstacle.fault != FaultKind::Blocked && obstacle.holds != Expressions::no) {
      passed = {graph_.all(passed)};
      if (const Expr met = graph_.all({passed[0], obstacle.holds}); met != Expressions::no) {
        found.push_back({met, describe(obstacle)});
      }
    }
    passed.push_back(graph_.negate(obstacle.holds));
  }
  return found;
}

Hazard Evaluator::describe(const Obstacle& obstacle) {
  const Term& term = *obstacle.term;
  const std::string text = spelling(term.location);
  Hazard hazard{.location = term.location};
  switch (obstacle.fault) {
    case FaultKind::Overflow:
      hazard.message = fmt::format("overflow: the value for '{}' does not fit in 16 bits", text);
      hazard.hint = "a variable holds -32768 to 32767; bound it with a guard, 'min' or '%'";
      break;
    case FaultKind::WideOverflow:
      hazard.message = fmt::format("overflow: '{}' does not fit in 32 bits", text);
      break;
    case FaultKind::ZeroDivisor:
      hazard.message = fmt::format("division by zero: '{}' is 0", text);
      break;
    case FaultKind::BadIndex:
      hazard.message = fmt::format("index out of range in '{}'", text);
      hazard.hint = fmt::format("the index must lie in 0 to {}", obstacle.size - 1);
      break;
    default:
      hazard.message = fmt::format("'{}' names no agent that has '{}'", text, term.name);
      break;
  }
  return hazard;
}

}  // namespace doxa::labs
