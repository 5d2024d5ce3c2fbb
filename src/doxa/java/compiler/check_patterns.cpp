// Patterns of types and of records (JLS 14.30), and the switches that test them (JLS 14.11.3).

#include <algorithm>

#include "doxa/base/limits.hpp"
#include "doxa/java/compiler/checker.hpp"

namespace doxa::java {
namespace {

bool is_pattern(const Node* label) {
  return label->kind == Syntax::InstanceOf ||
         (label->kind == Syntax::Binary && (*label)[0].kind == Syntax::InstanceOf);
}

bool is_null_label(const Node* label) {
  return label->kind == Syntax::Literal && label->name == "null";
}

}  // namespace

Term* Checker::match(Term* value, const Node& pattern, const Type* type, bool is_total) {
  Term* yes = number(Kind::Boolean, Value::of_bool(true));
  Term* test = yes;
  if (!is_total) {
    test = make(Form::InstanceOf, yes->type, {value});
    test->named = types_.erasure(type);
    // A record's pattern need not repeat the type arguments that the value is known to have.
    const bool is_known = types_.erasure(value->type) == test->named && type->arguments.empty();
    type = is_known && pattern.parts[2] != nullptr ? value->type : type;
    value = make(Form::Sequence, type, {value});
  }
  Term* rest = nullptr;
  if (pattern.parts[2] != nullptr) {
    rest = match_components(value, pattern[2]);
  } else if (pattern.name.empty()) {
    return test;
  } else {
    Variable* variable = make_variable(pattern.name, type);
    variable->starts_with_value = variable->is_pattern = true;
    rest = sequence({assign(load(variable), value), yes});
    rest->bindings[1] = {variable};
  }
  Term* term = make(Form::And, yes->type, {test, rest});
  term->bindings[1] = rest->bindings[1];
  return term;
}

Term* Checker::match_components(Term* record, const Node& patterns) {
  Class* named = types_.erasure(record->type);
  classes_.read_members(named);
  if (!named->has(flag::is_record) || record_components(named).size() != patterns.parts.size()) {
    refuse(named->is_users() ? Diag::Type : Diag::Unsupported,
           "this pattern does not fit the components of a record");
  }
  check_count(patterns.parts.size(), max_nesting, "components of a pattern", patterns.location);
  Term* all = number(Kind::Boolean, Value::of_bool(true));
  for (std::size_t index = 0; index < patterns.parts.size(); ++index) {
    const Node& pattern = patterns[index];
    Term* component = call_method(record, record_components(named)[index]->name);
    const bool is_var = pattern[1].name == "var" && pattern[1].kind == Syntax::NamedType;
    const Type* type = is_var ? component->type : classes_.resolve(pattern[1], context_.scope);
    if (type->is_primitive() != component->type->is_primitive()) {
      mismatch(component->type, type);
    }
    const bool is_total =
        type->is_primitive() ||
        (pattern.parts[2] == nullptr &&
         types_.is_subclass(types_.erasure(component->type), types_.erasure(type)));
    Term* one = let(component, [&](Term* value) { return match(value, pattern, type, is_total); });
    Term* both = make(Form::And, all->type, {all, one});
    both->bindings[1] = all->bindings[1];
    std::ranges::copy(one->parts[1]->bindings[1], std::back_inserter(both->bindings[1]));
    all = both;
  }
  return all;
}

bool Checker::needs_matching(const Node& node) {
  return std::ranges::any_of(std::span(node.parts).subspan(1), [](const Node* one) {
    return std::ranges::any_of((*one)[0].parts, is_pattern) ||
           std::ranges::any_of((*one)[0].parts, is_null_label);
  });
}

Term* Checker::label_test(Term* selector, const Node& label) {
  const Restore where(context_.where, label.location);
  if (is_pattern(&label)) {
    return condition(label);
  }
  if (is_null_label(&label)) {
    return compare("==", selector, null());
  }
  Class* named = types_.erasure(selector->type);
  Field* constant = named->has(flag::is_enum) ? find_field(named, label.name) : nullptr;
  Term* value = constant != nullptr ? access(nullptr, constant) : expression(label, selector->type);
  return call_method(value, "equals", {selector});
}

// Each case's body follows a block that its tests leave, so that it can fall through to the next.
Term* Checker::matching_switch(const Node& node, Argument* yields) {
  const std::span cases = std::span(node.parts).subspan(1);
  check_count(cases.size(), max_nesting, "cases of a switch with patterns", node.location);
  Term* value = expression(node[0]);
  if (types_.erasure(value->type) == nullptr) {
    mismatch(value->type, classes_.object->raw);
  }
  const Restore scope(context_.scope, context_.scope);
  Variable* selector = make_variable(matched_name, value->type);
  bind(selector);
  Term* tests = action(Form::Sequence, {assign(load(selector), value)});
  if (std::ranges::none_of(cases, [](const Node* one) {
        return std::ranges::any_of((*one)[0].parts, is_null_label);
      })) {
    tests->parts.push_back(make(Form::NullCheck, value->type, {load(selector)}));
  }
  Term* whole = action(Form::Labelled);
  Term* otherwise = action(Form::Trap);
  otherwise->text = u"a switch that has no case for its value";
  context_.targets.push_back({{}, whole, nullptr, yields});
  Term* before = tests;
  for (const Node* one : cases) {
    Term* block = action(Form::Labelled, {before});
    const Scope* outside = context_.scope;
    for (const Node* label : (*one)[0].parts) {
      Term* test = label_test(load(selector), *label);
      tests->parts.push_back(action(Form::Conditional, {test, break_to(block), nullptr}));
      bind_all(test->bindings[1]);
    }
    otherwise = one->has(flag::is_default) ? break_to(block) : otherwise;
    const bool binds = context_.scope != outside;
    before = action(Form::Sequence, {block, case_body(*one, whole, yields != nullptr)});
    context_.scope = binds ? outside : context_.scope;
  }
  context_.targets.pop_back();
  tests->parts.push_back(otherwise);
  whole->parts = {before};
  return whole;
}

}  // namespace doxa::java
