// A window's API is too large to list, so what an inert class does not declare still compiles. The
// operands are evaluated, nothing is done, and the result is of the type doxa.window.Unknown, which
// converts to any other. No such value may decide anything: relevance.cpp sees to that.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "doxa/java/compiler/checker.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {
namespace {

/// A call of one of these on an unknown object could be meant for a control that has a model.
constexpr std::string_view control_methods[] = {
    "doClick", "setEnabled", "setVisible", "setSelected", "setSelectedIndex", "setSelectedItem"};

bool is_constant_name(std::string_view name) {
  return std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
}

}  // namespace

bool Checker::is_unknown(const Type* type) {
  return classes_.unknown != nullptr && TypeSystem::follow(type)->named == classes_.unknown;
}

bool Checker::is_inert(const Type* type) {
  Class* named = types_.erasure(type);
  return named != nullptr && classes_.is_inert(named);
}

Term* Checker::unknown(Terms operands, const Type* type, std::u16string origin) {
  has_unknown_values = true;
  Class* some_object = classes_.require_unknown();
  type = type != nullptr ? type : some_object->raw;
  operands.push_back(classes_.guards_itself(types_.erasure(type))
                         ? allocate(some_object)
                         : terms_.add(stand_in(type, types_.erasure(type) == classes_.string)));
  Term* term = make(Form::Unknown, type, std::move(operands));
  term->text = std::move(origin);
  return term;
}

Term* Checker::derived(Terms operands, const Type* type) {
  const auto origin = std::ranges::find(operands, Form::Unknown, &Term::form);
  std::u16string name = origin != operands.end() ? (*origin)->text : u"a value from a window";
  return unknown(std::move(operands), type, std::move(name));
}

Term* Checker::inert_member(Term* object, const Type* site, std::string_view name, Terms operands,
                            const Type* type) {
  const bool is_chained = object != nullptr && object->form == Form::Unknown;
  const std::u16string origin =
      is_chained && is_unknown(site)
          ? object->text + u"." + to_utf16(name)
          : to_utf16(fmt::format("the value of {}.{}", types_.erasure(site)->simple_name, name));
  if (object != nullptr) {
    operands.insert(operands.begin(), sequence({object}));
    operands[0]->form = Form::NullCheck;
  }
  return unknown(std::move(operands), type, origin);
}

bool Checker::is_callback(const Argument* given, std::string_view method) {
  if (method.starts_with("remove")) {
    return false;
  }
  if (given->shape >= Argument::Shape::Lambda || method.ends_with("Listener")) {
    return true;
  }
  const Type* type = given->shape == Argument::Shape::Plain  ? given->term->type
                     : given->shape == Argument::Shape::Call ? given->signature.result
                                                             : classes_.object->raw;
  Class* named = types_.erasure(type);
  // A panel that listens to its own buttons is not handed over as a listener.
  if (named == nullptr || types_.is_subclass(named, classes_.require("java.awt.Component"))) {
    return false;
  }
  return std::ranges::any_of(classes_.ancestors(named), [](const Class* ancestor) {
    const auto is_ending = [&](const char* word) { return ancestor->name.ends_with(word); };
    return !ancestor->is_users() &&
           std::ranges::any_of(std::array{"Listener", "Adapter", "Runnable", "Dispatcher",
                                          "Processor", "Handler", "Verifier", "Editor"},
                               is_ending);
  });
}

Checker::Terms Checker::inert_operands(const Call& call, std::string_view callee) {
  Terms operands;
  bool has_callback = false;
  for (Argument* given : call.arguments) {
    has_callback = has_callback || is_callback(given, call.name);
    if (given->shape >= Argument::Shape::Lambda) {
      continue;
    }
    Term* value = finish(given, nullptr);
    if (value->type->shape == Type::Shape::Array && call.name.starts_with("get")) {
      unsupported(fmt::format("the method {}, which fills an array", callee));
    }
    // To read Color.RED would initialise its class, and so change the state.
    if (value->form != Form::Field || value->parts[0] != nullptr ||
        value->field->owner->is_users()) {
      operands.push_back(value);
    }
  }
  if (has_callback) {
    const Location& at = context_.where;
    const std::string what =
        fmt::format("the listener that {} is given at {}:{}", callee,
                    std::filesystem::path(at.source->name()).filename().string(), at.line());
    operands.push_back(call_static(classes_.require("doxa.window.Inputs"), "addUnsupported",
                                   {text(to_utf16(what))}));
  }
  return operands;
}

Term* Checker::inert_call(Term* receiver, const Type* site, Call& call, bool is_super) {
  const auto is_bare = [&](const Candidate& one) {
    Method* method = one.method;
    return is_unknown(site) || (method->has(flag::is_native) && !method->owner->is_users() &&
                                (method->has(flag::is_inert) || classes_.is_inert(method->owner)));
  };
  const auto bare = std::ranges::find_if(call.candidates, is_bare);
  if (bare == call.candidates.end() && !is_inert(site)) {
    return nullptr;
  }
  const Type* type = nullptr;
  if (bare != call.candidates.end() && !is_unknown(site)) {
    type = types_.as_member(bare->method->result, bare->method->owner, bare->site);
    receiver = bare->method->has(flag::is_static) ? nullptr : receiver;
  }
  std::erase_if(call.candidates, is_bare);
  const auto is_modelled = [](const Candidate& one) { return !one.method->owner->is_users(); };
  if (std::ranges::any_of(call.candidates, is_modelled) || choose(call)) {
    return nullptr;
  }
  const std::string callee =
      is_unknown(site) ? std::string(call.name)
                       : fmt::format("{}.{}", types_.erasure(site)->simple_name, call.name);
  if (is_unknown(site) && std::ranges::count(control_methods, call.name) > 0) {
    unsupported(fmt::format("{} on a part that is asked of the window", callee));
  }
  Term* term = inert_member(receiver, site, call.name, inert_operands(call, callee), type);
  if (types_.erasure(site)->name == "doxa.window.Lacking") {
    term->text = term->parts[0]->text;
  } else if (types_.erasure(site)->name == "java.lang.System") {
    term->text = to_utf16(fmt::format("the clock ({})", callee));
  }
  if ((receiver != nullptr || types_.erasure(site)->is_users()) && !is_super) {
    inert_calls.push_back({term, types_.erasure(site), call.name, call.arguments.size()});
  }
  return term;
}

Term* Checker::inert_creation(const Type* type, const Call& call, const Node* body) {
  Class* owner = type->named;
  Terms steps = inert_operands(call, owner->simple_name);
  if (body == nullptr && classes_.guards_itself(owner)) {
    return unknown(std::move(steps), type, u"an object from a window");
  }
  Class* created = body == nullptr ? owner : anonymous_class(*body, type);
  steps.push_back(let(allocate(created), [&](Term* object) {
    if (created->field_initialiser == nullptr) {
      return object;
    }
    Term* fields = action(Form::Call, {object});
    fields->method = created->field_initialiser;
    return sequence({fields, object});
  }));
  return sequence(std::move(steps));
}

Class* Checker::inert_heir(std::string_view name) {
  Class* heir = nullptr;
  bool has_rival = false;
  for (Class* owner = current_class(); owner != nullptr; owner = owner->enclosing) {
    heir = heir == nullptr && classes_.is_inert(owner) ? owner : heir;
    for (Class* parent = owner; !classes_.is_inert(owner) && parent != classes_.object;
         parent = parent->superclass->named) {
      has_rival = has_rival || parent->is_missing ||
                  (parent->unit && !parent->is_users() && !parent->name.starts_with("java"));
    }
  }
  for (Class* owner : static_imports(name)) {
    heir = heir == nullptr && classes_.is_inert(owner) ? owner : heir;
    has_rival = has_rival || (!classes_.is_inert(owner) && !owner->is_users());
  }
  // The model of another class may lack it too, and there it might do something.
  return !has_rival || name.starts_with("set") || is_constant_name(name) ? heir : nullptr;
}

}  // namespace doxa::java
