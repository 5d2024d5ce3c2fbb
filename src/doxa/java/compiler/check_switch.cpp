// Switches, and the two expressions with branches (JLS 15.25 and 15.28).

#include <algorithm>

#include "doxa/java/compiler/checker.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {

Term* Checker::switch_selector(Term* selector, const Node& node, Term* cases) {
  Class* named = types_.erasure(selector->type);
  const bool is_enum = named != nullptr && named->has(flag::is_enum);
  const Kind kind = types_.unboxed(selector->type);
  if (!is_enum && named != classes_.string && (kind == Kind::Boolean || kind > Kind::Int)) {
    mismatch(selector->type, primitive(Kind::Int));
  }
  Terms texts;
  for (std::uint32_t index = 1; index < node.parts.size(); ++index) {
    cases->value.bits = node[index].has(flag::is_default) ? index : cases->value.bits;
    for (const Node* label : node[index][0].parts) {
      const Restore where(context_.where, label->location);
      if (is_enum) {
        const Field* field = find_field(named, label->name);
        if (field == nullptr || field->ordinal < 0) {
          lacks(named->raw, "constant", label->name);
        }
        cases->labels.emplace_back(field->ordinal, index);
        continue;
      }
      Term* value = expression(*label, kind == Kind::Reference ? named->raw : primitive(Kind::Int));
      if (!value->is_constant()) {
        unsupported("a case that is not known to be constant");
      }
      cases->labels.emplace_back(kind == Kind::Reference ? texts.size() : value->value.as_int(),
                                 index);
      texts.push_back(value);
    }
  }
  std::ranges::sort(cases->labels);
  if (std::ranges::adjacent_find(cases->labels, {}, [](const auto& label) {
        return label.first;
      }) != cases->labels.end()) {
    refuse(Diag::Duplicate, "this switch has the same case twice");
  }
  if (named != classes_.string) {
    return is_enum ? call_method(selector, "ordinal") : unbox(selector);
  }
  // The position of the first label that the string equals.
  return let(narrow(selector, named), [&](Term* string) {
    return let(integer(-1), [&](Term* position) {
      Term* search = action(Form::Labelled);
      Term* tests = action(Form::Sequence, {make(Form::NullCheck, string->type, {string})});
      for (std::size_t index = 0; index < texts.size(); ++index) {
        Term* found = action(
            Form::Sequence, {assign(position, integer(static_cast<int>(index))), break_to(search)});
        tests->parts.push_back(action(
            Form::Conditional, {call_method(string, "equals", {texts[index]}), found, nullptr}));
      }
      search->parts = {tests};
      return sequence({search, position});
    });
  });
}

Term* Checker::case_body(const Node& node, const Term* whole, bool yields) {
  Term* body = action(Form::Sequence);
  for (const Node* part : std::span(node.parts).subspan(1)) {
    body->parts.push_back(statement(*part));
  }
  if (node.has(flag::is_arrow) && !yields) {
    body->parts.push_back(break_to(whole));
  }
  return body;
}

Term* Checker::switch_block(const Node& node, Argument* yields) {
  if (needs_matching(node)) {
    return matching_switch(node, yields);
  }
  Term* whole = action(Form::Labelled);
  Term* cases = action(Form::Switch);
  cases->parts = {switch_selector(expression(node[0]), node, cases)};
  const Restore scope(context_.scope, context_.scope);
  context_.targets.push_back({{}, whole, nullptr, yields});
  for (const Node* one : std::span(node.parts).subspan(1)) {
    cases->parts.push_back(case_body(*one, whole, yields != nullptr));
  }
  context_.targets.pop_back();
  whole->parts = {cases};
  if (yields != nullptr) {  // Only an enum's cases can cover it without a default.
    Term* trap = action(Form::Trap);
    trap->text = to_utf16("a switch expression that gives no value");
    whole->parts = {action(Form::Sequence, {cases, trap})};
  }
  return whole;
}

Argument* Checker::part_of(Argument* owner, const Node& value) {
  Argument* part = argument(value);
  part->slot = action(Form::Sequence);
  return owner->parts.emplace_back(part);
}

Argument* Checker::switch_expression(const Node& node) {
  Term* whole = action(Form::Let);
  whole->variable = variables_.add(Variable{.function = context_.function});
  Argument* branches = make_argument(Argument::Shape::Branches, whole);
  branches->inner = action(Form::Local);
  branches->inner->variable = whole->variable;
  whole->parts = {nullptr, switch_block(node, branches), branches->inner};
  if (branches->parts.empty()) {
    throw branches->loss.value_or(
        CompileError(node.location, "this switch gives no value", Diag::Type));
  }
  return branches;
}

const Type* Checker::standalone_type(const Argument* argument) {
  if (argument->shape == Argument::Shape::Plain) {
    return argument->term->type;
  }
  if (argument->shape != Argument::Shape::Branches || argument->inner == nullptr) {
    return classes_.object->raw;
  }
  const std::size_t start = types_.mark();
  Terms values;
  for (const Argument* part : argument->parts) {
    const bool is_call = part->shape == Argument::Shape::Call;
    values.push_back(part->shape == Argument::Shape::Plain
                         ? part->term
                         : make(Form::Sequence, is_call ? types_.resolve(part->signature.result)
                                                        : standalone_type(part)));
  }
  const Type* type = type_of_branches(values, true);
  types_.undo(start);
  return type;
}

Argument* Checker::conditional(const Node& node) {
  Term* test = condition(node[0]);
  Argument* branches = make_argument(Argument::Shape::Branches, action(Form::Conditional, {test}));
  for (const bool is_then : {true, false}) {
    const Restore scope(context_.scope, context_.scope);
    bind_all(test->bindings[is_then]);
    branches->term->parts.push_back(part_of(branches, node[is_then ? 1 : 2])->slot);
  }
  // Between numbers or booleans it has a type of its own. javac counts null among them.
  const auto is_simple = [&](const Argument* part) {
    const Type* type = standalone_type(part);
    return type->shape == Type::Shape::Null ||
           (type->shape != Type::Shape::Variable && types_.unboxed(type) != Kind::Reference);
  };
  const auto is_text = [](const Argument* part) {
    return part->term != nullptr && part->term->form == Form::Text;
  };
  return std::ranges::all_of(branches->parts, is_simple) ||
                 std::ranges::all_of(branches->parts, is_text)
             ? plain(finish(branches, nullptr))
             : branches;
}

const Type* Checker::type_of_branches(const Terms& values, bool is_switch) {
  const auto all = [&](const auto& test) { return std::ranges::all_of(values, test); };
  const Type* first = values[0]->type;
  if (all([&](const Term* value) { return types_.is_same(value->type, first); }) &&
      first->kind != Kind::Void) {
    return first;
  }
  if (all([&](const Term* value) { return types_.unboxed(value->type) < Kind::Reference; })) {
    for (Kind kind = Kind::Boolean; kind <= Kind::Double;
         kind = static_cast<Kind>(static_cast<int>(kind) + 1)) {
      const auto has_kind = [&](const Term* value) { return types_.unboxed(value->type) == kind; };
      const auto converts = [&](const Term* value) {
        return widens(types_.unboxed(value->type), kind) ||
               (value->kind() == Kind::Int && fits(value, kind));
      };
      if ((kind == Kind::Int || std::ranges::any_of(values, has_kind)) && all(converts)) {
        return primitive(kind);
      }
    }
  }
  Types boxed;
  for (const Term* value : values) {
    if (value->kind() == Kind::Void) {
      refuse(Diag::Type,
             is_switch ? "a case of this switch has no value" : "a branch here has no value");
    }
    boxed.push_back(types_.boxed(value->type));
  }
  return types_.join(boxed);
}

}  // namespace doxa::java
