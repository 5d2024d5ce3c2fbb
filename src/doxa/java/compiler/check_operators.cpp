#include <fmt/core.h>

#include <algorithm>

#include "doxa/java/compiler/checker.hpp"
#include "doxa/java/limits.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {
namespace {

/// Nothing for a real number that versions of Java might write differently.
std::optional<std::string> constant_as_text(Kind kind, Value value) {
  if (kind == Kind::Boolean) {
    return value.as_bool() ? "true" : "false";
  }
  if (kind <= Kind::Long) {
    return std::to_string(kind == Kind::Long ? value.as_long() : value.as_int());
  }
  const double size = std::abs(convert_number(value, kind, Kind::Double).as_double());
  std::string digits = kind == Kind::Float ? fmt::format("{}", value.as_float())
                                           : fmt::format("{}", value.as_double());
  if ((size != 0 && !(size >= 1e-3 && size < 1e7)) ||
      digits.size() > (kind == Kind::Float ? 7 : 15)) {
    return std::nullopt;
  }
  return digits.find('.') == std::string::npos ? digits + ".0" : digits;
}

}  // namespace

Kind Checker::promoted(const Term* left, const Term* right) {
  for (const Term* operand : {left, right}) {
    if (const Kind kind = types_.unboxed(operand->type);
        kind == Kind::Boolean || kind > Kind::Double) {
      mismatch(operand->type, primitive(Kind::Int));
    }
  }
  return std::max({Kind::Int, types_.unboxed(left->type), types_.unboxed(right->type)});
}

Term* Checker::negate(Term* operand) {
  if (operand->is_constant()) {
    return number(Kind::Boolean, Value::of_bool(!operand->value.as_bool()));
  }
  Term* term = make(Form::Not, operand->type, {operand});
  term->bindings = {operand->bindings[1], operand->bindings[0]};
  return term;
}

Term* Checker::unary(const Node& node) {
  if (node.name == "!") {
    return negate(condition(node[0]));
  }
  Term* operand = expression(node[0]);
  if (node.name == "+" && !is_unknown(operand->type)) {
    Term* value = convert(operand, primitive(promoted(operand, operand)));
    return value->is_constant() ? value : sequence({value});
  }
  // Unlike subtraction from 0, this gives a zero the right sign.
  return arithmetic(node.name == "-" ? Operator::Mul : Operator::Xor, operand, integer(-1));
}

Term* Checker::logical(const Node& node) {
  const bool is_and = node.name == "&&";
  Term* left = condition(node[0]);
  const Restore scope(context_.scope, context_.scope);
  bind_all(left->bindings[is_and]);
  // So that `verbose && unsupported()` stops only the runs that are verbose.
  Term* right = guarded(node[1], [&] { return condition(node[1]); });
  if (right->form == Form::Trap) {
    right->type = primitive(Kind::Boolean);
    poison_patterns(node[1], right->bindings[is_and]);
  }
  if (left->is_constant() && right->is_constant()) {
    return left->value.as_bool() == is_and ? right : left;
  }
  Term* term = make(is_and ? Form::And : Form::Or, primitive(Kind::Boolean), {left, right});
  term->bindings[is_and] = left->bindings[is_and];
  std::ranges::copy(right->bindings[is_and], std::back_inserter(term->bindings[is_and]));
  return term;
}

Term* Checker::binary(std::string_view name, Term* left, Term* right) {
  static constexpr std::array<std::string_view, 11> operators{"+",  "-",   "*", "/", "%", "<<",
                                                              ">>", ">>>", "&", "|", "^"};
  const auto index =
      static_cast<std::size_t>(std::ranges::find(operators, name) - operators.begin());
  if (index == operators.size()) {
    return compare(name, left, right);
  }
  if (name == "+" && (types_.erasure(left->type) == classes_.string ||
                      types_.erasure(right->type) == classes_.string)) {
    return concatenate(left, right);
  }
  return arithmetic(static_cast<Operator>(index), left, right);
}

Term* Checker::arithmetic(Operator operation, Term* left, Term* right) {
  if (is_unknown(left->type) || is_unknown(right->type)) {
    return derived({left, right});
  }
  const bool is_logical = operation >= Operator::And && types_.unboxed(left->type) == Kind::Boolean;
  const Kind both = is_logical ? Kind::Boolean : promoted(left, right);
  if (operation >= Operator::Shl && both > Kind::Long) {
    mismatch(primitive(both), primitive(Kind::Long));
  }
  const bool is_shift = operation >= Operator::Shl && operation <= Operator::Ushr;
  const Kind kind = is_shift ? promoted(left, left) : both;
  left = convert(left, primitive(kind));
  right = is_shift ? convert_primitive(unbox(right), kind) : convert(right, primitive(kind));
  const Op op = advance(kind <= Kind::Int     ? Op::AddInt
                        : kind == Kind::Long  ? Op::AddLong
                        : kind == Kind::Float ? Op::AddFloat
                                              : Op::AddDouble,
                        operation);
  if (left->is_constant() && right->is_constant() && !divides_by_zero(op, right->value)) {
    return number(kind, apply(op, left->value, right->value));
  }
  // Random.nextInt() has too many results to try, but its remainders may be few.
  if (op == Op::RemInt && right->is_constant() && right->value.as_int() > 0 &&
      left->form == Form::Call && !left->is_direct && left->parts.size() == 1 &&
      left->method->name == "nextInt" && left->method->owner->name == "java.util.Random" &&
      context_.scope->unit->is_users) {
    return call_method(left->parts[0], "nextRemainder$", {right});
  }
  Term* term = make(Form::Binary, primitive(kind), {left, right});
  term->op = op;
  return term;
}

Term* Checker::compare(std::string_view name, Term* left, Term* right) {
  if (is_unknown(left->type) || is_unknown(right->type)) {
    return derived({left, right}, primitive(Kind::Boolean));
  }
  const bool is_equality = name == "==" || name == "!=";
  Kind kind = Kind::Reference;
  if (!is_equality || left->type->is_primitive() || right->type->is_primitive()) {
    kind = is_equality && types_.unboxed(left->type) == Kind::Boolean ? Kind::Boolean
                                                                      : promoted(left, right);
    // Floats compare as the doubles that they equal.
    const Kind widened = kind == Kind::Float ? Kind::Double : kind;
    left = convert_primitive(convert(left, primitive(kind)), widened);
    right = convert_primitive(convert(right, primitive(kind)), widened);
    kind = widened;
  }
  Term* term = make(Form::Compare, primitive(Kind::Boolean), {left, right});
  term->relation = is_equality        ? Relation::Equal
                   : name.size() == 1 ? Relation::Less
                                      : Relation::AtMost;
  term->is_swapped = name[0] == '>';
  term->op = advance(kind == Kind::Long     ? Op::EqualLong
                     : kind == Kind::Double ? Op::EqualDouble
                                            : Op::EqualInt,
                     term->relation);
  if (left->is_constant() && right->is_constant()) {
    term = number(Kind::Boolean, kind == Kind::Reference ? Value::of_bool(left->text == right->text)
                                 : term->is_swapped ? apply(term->op, right->value, left->value)
                                                    : apply(term->op, left->value, right->value));
  }
  return name == "!=" ? negate(term) : term;
}

Term* Checker::as_string(Term* value) {
  if (is_unknown(value->type)) {
    return derived({value}, classes_.string->raw);
  }
  if (value->kind() == Kind::Reference) {
    return value->verified == nullptr || value->verified == classes_.string
               ? value
               : call_static(classes_.string, "valueOf", {retyped(value, classes_.object->raw)});
  }
  if (value->is_constant() && value->kind() == Kind::Char) {
    return text({static_cast<char16_t>(value->value.bits)});
  }
  if (const auto digits =
          value->is_constant() ? constant_as_text(value->kind(), value->value) : std::nullopt) {
    return text(to_utf16(*digits));
  }
  return value->kind() == Kind::Void ? box(value)
                                     : call_static(classes_.string, "valueOf", {value});
}

Term* Checker::concatenate(Term* left, Term* right) {
  left = as_string(left);
  right = as_string(right);
  if (left->form == Form::Text && right->form == Form::Text &&
      left->text.size() + right->text.size() <= max_string_length) {
    return text(left->text + right->text);
  }
  if (left->form == Form::Join) {
    left->parts.push_back(right);
    return left;
  }
  return make(Form::Join, classes_.string->raw, {left, right});
}

}  // namespace doxa::java
