#include "doxa/lang/ispl/terms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::ispl {
namespace {

using Type = Declaration::Kind;

std::string_view type_name(Type type) {
  if (type == Type::Enumeration) {
    return "an enumeration";
  }
  return type == Type::Boolean ? "a boolean" : "a number";
}

bool is_literal(const Term& term) {
  return term.kind == Term::Kind::Number || term.kind == Term::Kind::Boolean;
}

void check_initial_shape(const Term& comparison) {
  const Term& left = comparison.operands[0];
  const Term& right = comparison.operands[1];
  if (left.kind != Term::Kind::Name || left.owner == nullptr || !right.infix->is("=") ||
      !right.operands.empty()) {
    throw InputError(comparison.location, "InitStates cannot have this comparison",
                     "write Agent.x = value or Agent.x = Agent.y, joined with and, or and !");
  }
}

InputError too_wide(const Term& term) {
  return {Diag::Limit, term.location, "this arithmetic may need more than 62 bits",
          "narrow the ranges of its variables"};
}

}  // namespace

Guard TermChecker::guard(const Term& term) {
  switch (term.kind) {
    case Term::Kind::Or:
    case Term::Kind::And: {
      std::vector<Guard> operands =
          transformed(term.operands, [&](const Term& operand) { return guard(operand); });
      return join(graph_, term.kind == Term::Kind::And ? ExprOp::And : ExprOp::Or, operands);
    }
    case Term::Kind::Not:
      return negate(graph_, guard(term.operands[0]));
    case Term::Kind::Action:
      return action_test(term);
    case Term::Kind::Comparison:
      try {
        return {comparison(term), {}};
      } catch (const std::overflow_error&) {
        throw too_wide(term);
      }
    default:
      if (place_ == Place::Formula && side(term).kind == Type::Boolean) {
        return {side(term).value.numerator, {}};
      }
      throw InputError(Diag::Type, term.location, "expected a condition, found a value",
                       "compare it with something, as in b = true or x > 0");
  }
}

Guard TermChecker::action_test(const Term& term) {
  if (place_ != Place::EvolutionGuard) {
    throw InputError(term.location, "only the condition of an evolution line can test an action");
  }
  const AgentId id = term.owner == nullptr ? self_ : symbols_.agent(*term.owner);
  const AgentSymbol& agent = symbols_.agents[id];
  const std::uint32_t action =
      agent.actions.require(*term.name, symbols_.agent_names[id], "action");
  if (symbols_.semantics != Semantics::Interleaved) {
    return {agent.move ? graph_.equal(system_.read(*agent.move), graph_.constant(action))
                       : Expressions::yes,
            {}};
  }
  if (!symbols_.agents[self_].actions.find(term.name->text)) {
    throw InputError(term.location,
                     fmt::format("{} stands still during '{}', so it cannot test for it",
                                 symbols_.agent_names[self_], term.name->text),
                     "to take part in an action, an agent lists it in its own Actions");
  }
  return {Expressions::no, {{*symbols_.actions.find(term.name->text), Expressions::yes}}};
}

Expr TermChecker::comparison(const Term& term) {
  if (place_ == Place::InitStates) {
    check_initial_shape(term);
  }
  const Side left = side(term.operands[0]);
  const Side right = side(term.operands[1]);
  const Token& relation = *right.term->infix;
  if (!left.kind && !right.kind) {
    fail_unknown(*left.term);
  }
  if (is_literal(*left.term) && is_literal(*right.term) && place_ != Place::Formula) {
    throw InputError(term.location, "two constants cannot be compared");
  }
  const Type type = left.kind ? *left.kind : *right.kind;
  if (type == Type::Integer) {
    return compare_numbers(relation, left, right);
  }
  if (!relation.is("=") && !relation.is("<>") && !relation.is("!=")) {
    throw InputError(Diag::Type, relation.location, fmt::format("{} has no order", type_name(type)),
                     "use = or <>");
  }
  const Expr same = type == Type::Enumeration
                        ? compare_enumerations(term, left, right)
                        : graph_.equal(typed(left, type).numerator, typed(right, type).numerator);
  return relation.is("=") ? same : graph_.negate(same);
}

Expr TermChecker::compare_numbers(const Token& relation, const Side& left, const Side& right) {
  Fraction first = typed(left, Type::Integer);
  Fraction second = typed(right, Type::Integer);
  check_literal(left, right);
  check_literal(right, left);
  if (relation.text[0] == '>') {
    std::swap(first, second);
  }
  if (relation.is("<") || relation.is(">")) {
    return fractions_.less(first, second);
  }
  if (relation.is("<=") || relation.is(">=")) {
    return fractions_.at_most(first, second);
  }
  const Expr same = fractions_.equal(first, second);
  return relation.is("=") ? same : graph_.negate(same);
}

Expr TermChecker::compare_enumerations(const Term& term, const Side& left, const Side& right) {
  if (!left.kind || !right.kind) {
    const Side& known = left.kind ? left : right;
    return graph_.equal(known.value.numerator,
                        named_value(left.kind ? right : left, *known.variable));
  }
  typed(right, Type::Enumeration);
  if (const std::optional<Expr> converted = renumbered(*left.variable, *right.variable)) {
    return graph_.equal(*converted, right.value.numerator);
  }
  if (const std::optional<Expr> converted = renumbered(*right.variable, *left.variable)) {
    return graph_.equal(*converted, left.value.numerator);
  }
  throw InputError(Diag::Type, term.location, "these two enumerations cannot be compared",
                   "the values of one must all be values of the other");
}

CheckedUpdate TermChecker::update(const Update& update) {
  const AgentSymbol& agent = symbols_.agents[self_];
  const VariableId target =
      agent.first_variable +
      agent.variables.require(*update.variable, symbols_.agent_names[self_], "variable");
  const Type type = symbols_.variables[target].kind;
  const Location where = update.variable->location.through(update.value.location);
  try {
    const Side source = side(update.value);
    if (type == Type::Enumeration && !source.kind) {
      return {{target, named_value(source, target)}, Expressions::yes, where};
    }
    const Fraction value = typed(source, type);
    const Range wanted = system_.variables[target].range;
    const Range given = graph_[value.numerator].range;
    if (type == Type::Enumeration) {
      const std::optional<Expr> converted = renumbered(*source.variable, target);
      if (!converted || given != wanted) {
        throw InputError(Diag::Type, where, "these two enumerations do not have the same values");
      }
      return {{target, *converted}, Expressions::yes, where};
    }
    check_literal(source, {nullptr, type, target, {}});
    if (source.variable && (given.high < wanted.low || wanted.high < given.low)) {
      throw InputError(Diag::Type, where,
                       "the ranges of these two variables have no value in common");
    }
    const Expr quotient = graph_.divide(value.numerator, value.denominator);
    return {{target, quotient}, fractions_.is_whole(value), where};
  } catch (const std::overflow_error&) {
    throw too_wide(update.value);
  }
}

TermChecker::Side TermChecker::side(const Term& term) {
  switch (term.kind) {
    case Term::Kind::Number:
      return {&term, Type::Integer, {}, {graph_.constant(term.value)}};
    case Term::Kind::Boolean:
      return {&term, Type::Boolean, {}, {graph_.constant(term.value)}};
    case Term::Kind::Name:
      if (const std::optional<VariableId> id = variable(term)) {
        return {&term, symbols_.variables[*id].kind, id, {system_.read(*id)}};
      }
      return {&term, {}, {}, {}};
    case Term::Kind::Sum:
    case Term::Kind::Product:
      return {&term, Type::Integer, {}, arithmetic(term)};
    case Term::Kind::BitOr:
    case Term::Kind::BitAnd:
    case Term::Kind::BitNot:
      return {&term, Type::Boolean, {}, {bits(term)}};
    default:
      throw InputError(Diag::Type, term.location, "expected a value, found a condition",
                       "conditions are joined with and, or and !");
  }
}

std::optional<VariableId> TermChecker::variable(const Term& term) const {
  if (term.owner == nullptr) {
    const AgentSymbol& self = symbols_.agents[self_];
    const auto index = is_inside_agent() ? self.variables.find(term.name->text) : std::nullopt;
    return index ? std::optional(self.first_variable + *index) : std::nullopt;
  }
  const AgentId owner = symbols_.agent(*term.owner);
  const AgentSymbol& agent = symbols_.agents[owner];
  const VariableId id =
      agent.first_variable + agent.variables.require(*term.name, term.owner->text, "variable");
  if (is_inside_agent()) {
    check_readable(term, owner, id);
  }
  return id;
}

void TermChecker::check_readable(const Term& term, AgentId owner, VariableId id) const {
  const std::string_view self = symbols_.agent_names[self_];
  const std::string_view name = term.name->text;
  if (owner == self_) {
    throw InputError(term.location, "an agent names its own variables without a prefix",
                     fmt::format("write {}", name));
  }
  if (owner != environment) {
    throw InputError(term.location,
                     fmt::format("{} cannot read the variables of {}", self, term.owner->text),
                     "agents learn of each other through actions and through the environment");
  }
  if (symbols_.variables[id].is_public) {
    return;
  }
  if (!symbols_.agents[self_].observed.find(name)) {
    throw InputError(term.location, fmt::format("{} cannot see Environment.{}", self, name),
                     "list it in the agent's Lobsvars, or move it to the Obsvars");
  }
  if (place_ == Place::RightSide) {
    throw InputError(term.location, "the right side of an assignment cannot read Lobsvars",
                     "test the variable in the line's condition, or move it to the Obsvars");
  }
}

Fraction TermChecker::typed(const Side& found, Type wanted) const {
  if (!found.kind) {
    fail_unknown(*found.term);
  }
  if (*found.kind != wanted) {
    throw InputError(
        Diag::Type, found.term->location,
        fmt::format("expected {}, found {}", type_name(wanted), type_name(*found.kind)));
  }
  return found.value;
}

Fraction TermChecker::arithmetic(const Term& term) {
  Fraction result = typed(side(term.operands[0]), Type::Integer);
  for (const Term& operand : std::span(term.operands).subspan(1)) {
    const Fraction next = typed(side(operand), Type::Integer);
    if (term.kind == Term::Kind::Sum) {
      result =
          operand.infix->is("+") ? fractions_.add(result, next) : fractions_.subtract(result, next);
    } else {
      result = operand.infix->is("*") ? fractions_.multiply(result, next)
                                      : fractions_.divide(result, next);
    }
  }
  return result;
}

Expr TermChecker::bits(const Term& term) {
  Expr result = typed(side(term.operands[0]), Type::Boolean).numerator;
  for (const Term& operand : std::span(term.operands).subspan(1)) {
    const Expr next = typed(side(operand), Type::Boolean).numerator;
    if (operand.infix->is("^")) {
      result = graph_.negate(graph_.equal(result, next));
    } else {
      result = graph_.make(operand.infix->is("&") ? ExprOp::And : ExprOp::Or, {result, next});
    }
  }
  return term.kind == Term::Kind::BitNot ? graph_.negate(result) : result;
}

void TermChecker::check_literal(const Side& literal, const Side& other) const {
  if (literal.term->kind != Term::Kind::Number || !other.variable || place_ == Place::Formula) {
    return;
  }
  const Variable& variable = system_.variables[*other.variable];
  if (!variable.range.contains(literal.term->value)) {
    throw InputError(
        Diag::Type, literal.term->location,
        fmt::format("{} is outside the range of '{}', which is {}..{}", literal.term->value,
                    variable.name, variable.range.low, variable.range.high));
  }
}

Expr TermChecker::named_value(const Side& name, VariableId enumeration) {
  const Names& values = symbols_.variables[enumeration].values;
  const Token& word = *name.term->name;
  if (const std::optional<std::uint32_t> index = values.find(word.text)) {
    return graph_.constant(*index);
  }
  throw InputError(
      Diag::UnknownName, word.location,
      fmt::format("'{}' has no value '{}'", system_.variables[enumeration].name, word.text),
      values.suggest(word.text));
}

/// The value of `from` in the numbering of `to`, if `to` has all of its values.
std::optional<Expr> TermChecker::renumbered(VariableId from, VariableId to) {
  const Names& values = symbols_.variables[from].values;
  std::vector<Expr> numbers;
  bool is_identity = true;
  for (std::uint32_t i = 0; i < values.size(); ++i) {
    const std::optional<std::uint32_t> number = symbols_.variables[to].values.find(values[i]);
    if (!number) {
      return std::nullopt;
    }
    is_identity = is_identity && *number == i;
    numbers.push_back(graph_.constant(*number));
  }
  return is_identity ? system_.read(from) : graph_.select(system_.read(from), std::move(numbers));
}

void TermChecker::fail_unknown(const Term& name) const {
  const std::string_view word = name.name->text;
  const auto owner = std::ranges::find_if(symbols_.agents, [&](const AgentSymbol& agent) {
    return agent.variables.find(word).has_value();
  });
  std::string hint = is_inside_agent() ? symbols_.agents[self_].variables.suggest(word) : "";
  if (owner != symbols_.agents.end() && (!is_inside_agent() || owner == symbols_.agents.begin())) {
    hint = fmt::format("did you mean '{}.{}'?",
                       symbols_.agent_names[owner - symbols_.agents.begin()], word);
  }
  throw InputError(Diag::UnknownName, name.name->location,
                   fmt::format("there is no variable '{}' here", word), hint);
}

}  // namespace doxa::ispl
