#include "doxa/lang/labs/syntax/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace doxa::labs {
namespace {

Value rounded_quotient(Value left, Value right) {
  const Value size = (2 * std::abs(left) + std::abs(right)) / (2 * std::abs(right));
  return (left < 0) == (right < 0) ? size : -size;
}

Value apply_unchecked(Operator op, Value left, Value right) {
  switch (op) {
    case Operator::Add:
      return left + right;
    case Operator::Subtract:
      return left - right;
    case Operator::Multiply:
      return left * right;
    case Operator::Divide:
      return left / right;
    case Operator::Round:
      return rounded_quotient(left, right);
    case Operator::Modulo:
      return (left % right + right) % right;
    case Operator::Equal:
      return left == right;
    case Operator::NotEqual:
      return left != right;
    case Operator::Less:
      return left < right;
    case Operator::AtMost:
      return left <= right;
    case Operator::Greater:
      return left > right;
    case Operator::AtLeast:
      return left >= right;
    case Operator::And:
      return left != 0 && right != 0;
    case Operator::Or:
      return left != 0 || right != 0;
  }
  return 0;
}

std::optional<Value> constant_chain(const Term& term, std::optional<Value> id) {
  std::optional<Value> result = constant_value(term.operands[0], id);
  for (std::size_t i = 0; result && i < term.operators.size(); ++i) {
    const Operator op = term.operators[i];
    if (op == (*result == 0 ? Operator::And : Operator::Or)) {
      continue;
    }
    const std::optional<Value> right = constant_value(term.operands[i + 1], id);
    result = right ? apply(op, *result, *right) : std::nullopt;
  }
  return result;
}

std::optional<Value> constant_function(const Term& term, std::optional<Value> id) {
  const std::optional<Value> first = constant_value(term.operands[0], id);
  if (!first) {
    return std::nullopt;
  }
  if (term.kind == Term::Kind::If) {
    return constant_value(term.operands[*first != 0 ? 1 : 2], id);
  }
  if (term.operands.size() == 1) {
    return term.kind == Term::Kind::Abs ? std::abs(*first) : Value{*first == 0};
  }
  const std::optional<Value> second = constant_value(term.operands[1], id);
  if (!second) {
    return std::nullopt;
  }
  return term.kind == Term::Kind::Min ? std::min(*first, *second) : std::max(*first, *second);
}

}  // namespace

std::optional<Value> apply(Operator op, Value left, Value right) {
  if (right == 0 && (op == Operator::Divide || op == Operator::Round || op == Operator::Modulo)) {
    return std::nullopt;
  }
  const Value result = apply_unchecked(op, left, right);
  return wide_range.contains(result) ? std::optional(result) : std::nullopt;
}

std::optional<Value> constant_value(const Term& term, std::optional<Value> id) {
  switch (term.kind) {
    case Term::Kind::Number:
    case Term::Kind::Truth:
      return term.value;
    case Term::Kind::Self:
      return id;
    case Term::Kind::Arithmetic:
    case Term::Kind::Compare:
    case Term::Kind::Logic:
      return constant_chain(term, id);
    case Term::Kind::Abs:
    case Term::Kind::Min:
    case Term::Kind::Max:
    case Term::Kind::If:
    case Term::Kind::Not:
      return constant_function(term, id);
    default:
      return std::nullopt;
  }
}

std::string_view arrow_of(Place place) {
  if (place == Place::Environment) {
    return "<--";
  }
  return place == Place::Attribute ? "<-" : "<~";
}

std::string cell_name(const Declaration& declaration, std::size_t cell) {
  std::string name(declaration.name.text);
  std::size_t stride = declaration.cells;
  std::string_view opener = "[";
  for (const Value size : declaration.dimensions) {
    stride /= size;
    name += fmt::format("{}{}", opener, cell / stride % size);
    opener = ", ";
  }
  return declaration.dimensions.empty() ? name : name + "]";
}

std::string spelling(const Location& location) {
  std::string text;
  bool in_comment = false;
  for (const char c : location.text()) {
    in_comment = c == '#' || (in_comment && c != '\n');
    if (!in_comment && c != ' ' && c != '\t' && c != '\n') {
      text += c;
    } else if (!text.ends_with(' ')) {
      text += ' ';
    }
  }
  return text;
}

}  // namespace doxa::labs
