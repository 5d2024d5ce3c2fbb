#include <fmt/core.h>

#include <algorithm>

#include "doxa/java/compiler/checker.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {
namespace {

bool is_var(const Node& type) {
  return type.kind == Syntax::NamedType && type.name == "var" && type.parts[0] == nullptr;
}

}  // namespace

Term* Checker::guarded(const Node& node, const std::function<Term*()>& check) {
  const Restore where(context_.where, node.location);
  const std::size_t targets = context_.targets.size();
  try {
    return check();
  } catch (const CompileError& error) {
    if (error.kind != Diag::Unsupported && context_.scope->unit->is_users) {
      throw InputError(error.kind, error.location, error.what());
    }
    context_.targets.resize(targets);
    if (context_.lambda != nullptr && has_statement(node, Syntax::Return)) {
      context_.lambda->loss = error;
    }
    for (const JumpTarget& target : context_.targets) {
      if (target.yields != nullptr && has_statement(node, Syntax::Yield)) {
        target.yields->loss = error;
      }
    }
    Term* trap = action(Form::Trap);
    trap->location = error.location;
    trap->text = to_utf16(error.what());
    return trap;
  }
}

void Checker::poison_patterns(const Node& node, std::vector<Variable*>& into) {
  if (node.kind == Syntax::InstanceOf && !node.name.empty()) {
    into.push_back(make_variable(node.name, nullptr));
  }
  for (const Node* part : node.parts) {
    if (part != nullptr && (part->kind == Syntax::Unary || part->kind == Syntax::Binary ||
                            part->kind == Syntax::InstanceOf ||
                            (node.kind == Syntax::InstanceOf && part->kind == Syntax::List))) {
      poison_patterns(*part, into);
    }
  }
}

void Checker::bind_all(const std::vector<Variable*>& variables) {
  for (Variable* variable : variables) {
    bind(variable);
  }
}

Term* Checker::statement(const Node& node) {
  Term* term = guarded(node, [&] { return unguarded_statement(node); });
  if (term->form == Form::Trap) {
    std::vector<Variable*> patterns;
    poison_patterns(node, patterns);
    bind_all(patterns);
  }
  return term;
}

Term* Checker::scoped(const Node& node, const std::vector<Variable*>& bindings) {
  const Restore scope(context_.scope, context_.scope);
  bind_all(bindings);
  return statement(node);
}

Term* Checker::unguarded_statement(const Node& node) {
  switch (node.kind) {
    case Syntax::Block: {
      const Restore scope(context_.scope, context_.scope);
      Term* block = action(Form::Sequence);
      for (const Node* part : node.parts) {
        block->parts.push_back(statement(*part));
      }
      return block;
    }
    case Syntax::Variables: {
      Term* all = action(Form::Sequence);
      for (const Node* part : node.parts) {
        const Scope* before = context_.scope;
        all->parts.push_back(guarded(*part, [&] { return local_variable(*part); }));
        if (context_.scope == before) {
          bind(make_variable(part->name, nullptr));
        }
      }
      return all;
    }
    case Syntax::Class: {
      Class* local = classes_.declare(&node, context_.scope, current_class(), true);
      context_.scope = classes_.extend(context_.scope, {.name = node.name, .type = local->raw});
      defer_members(local);
      return action(Form::Sequence);
    }
    case Syntax::If:
      return if_statement(node);
    case Syntax::While:
    case Syntax::Do:
    case Syntax::For:
    case Syntax::ForEach:
      return loop(node, {});
    case Syntax::Labelled:
      return labelled(node);
    case Syntax::Switch:
      return switch_block(node, nullptr);
    case Syntax::Break:
    case Syntax::Continue:
    case Syntax::Yield:
      return jump(node);
    case Syntax::Return:
      return return_value(node.parts[0]);
    case Syntax::Throw:
      return action(Form::Throw, {expression(node[0], throwable())});
    case Syntax::Try:
      return try_statement(node);
    case Syntax::Synchronized: {
      Term* lock = expression(node[0], classes_.object->raw);
      return holding(lock, [&] { return statement(node[1]); });
    }
    case Syntax::Construct:
      refuse(Diag::Invalid, fmt::format("{}(...) can only come first in a constructor", node.name));
    case Syntax::Postfix:
      return assignment(node, false);
    default:
      return expression(node);
  }
}

Term* Checker::local_variable(const Node& node) {
  const Node* start = node.parts[1];
  if (is_var(node[0]) && start == nullptr) {
    refuse(Diag::Type, "a variable declared with 'var' needs a value");
  }
  Term* value = is_var(node[0]) ? expression(*start) : nullptr;
  const Type* type = value != nullptr ? value->type : classes_.resolve(node[0], context_.scope);
  Variable* variable = declare(node, type, start != nullptr);
  if (start == nullptr) {
    return action(Form::Sequence);
  }
  Term* term = assign(load(variable), value != nullptr ? value : initialiser(*start, type));
  if (variable->is_final && term->parts[1]->is_constant() &&
      term->parts[1]->verified == variable->verified) {
    variable->constant = term->parts[1];
  }
  return term;
}

Term* Checker::if_statement(const Node& node) {
  Term* test = condition(node[0]);
  Term* then = scoped(node[1], test->bindings[1]);
  Term* otherwise = node.parts[2] == nullptr ? nullptr : scoped(node[2], test->bindings[0]);
  if (!test->bindings[0].empty() && !can_complete(node[1])) {
    bind_all(test->bindings[0]);
  }
  if (!test->bindings[1].empty() && otherwise != nullptr && !can_complete(node[2])) {
    bind_all(test->bindings[1]);
  }
  return action(Form::Conditional, {test, then, otherwise});
}

Term* Checker::labelled(const Node& node) {
  std::vector<std::string_view> labels;
  const Node* inner = &node;
  for (; inner->kind == Syntax::Labelled; inner = inner->parts[0]) {
    labels.push_back(inner->name);
  }
  if (inner->kind >= Syntax::While && inner->kind <= Syntax::ForEach) {
    return loop(*inner, labels);
  }
  Term* whole = action(Form::Labelled);
  for (const std::string_view label : labels) {
    context_.targets.push_back({label, whole});
  }
  whole->parts = {statement(*inner)};
  context_.targets.resize(context_.targets.size() - labels.size());
  return whole;
}

Term* Checker::loop(const Node& node, const std::vector<std::string_view>& labels) {
  Term* whole = action(Form::Labelled);
  const auto body = [&] {
    Term* round = action(Form::Labelled);
    context_.targets.push_back({{}, whole, round});
    for (const std::string_view label : labels) {
      context_.targets.push_back({label, whole, round});
    }
    round->parts = {scoped(node[node.kind == Syntax::ForEach ? 2 : 1])};
    context_.targets.resize(context_.targets.size() - labels.size() - 1);
    return round;
  };
  Term* test = nullptr;
  {
    const Restore scope(context_.scope, context_.scope);
    const auto statements = [&](std::size_t index) {
      Term* all = action(Form::Sequence);
      for (const Node* part :
           node.kind == Syntax::For ? node[index].parts : std::vector<const Node*>()) {
        all->parts.push_back(statement(*part));
      }
      return all;
    };
    if (node.kind == Syntax::ForEach) {
      whole->parts = {for_each(node, body)};
    } else if (node.kind == Syntax::Do) {
      Term* round = body();
      test = condition(node[0]);
      Term* exit = action(Form::Conditional, {negate(test), break_to(whole), nullptr});
      whole->parts = {action(Form::Loop, {nullptr, round, exit})};
    } else {
      Term* start = statements(2);
      test = node.parts[0] == nullptr ? nullptr : condition(node[0]);
      bind_all(test == nullptr ? std::vector<Variable*>() : test->bindings[1]);
      whole->parts = {
          action(Form::Sequence, {start, action(Form::Loop, {test, body(), statements(3)})})};
    }
  }
  if (test != nullptr && !test->bindings[0].empty() && !has_break(node[1])) {
    bind_all(test->bindings[0]);
  }
  return whole;
}

Term* Checker::for_each(const Node& node, const std::function<Term*()>& body) {
  Term* source = expression(node[1]);
  const auto round = [&](Term* next) {
    const Node& type = node[0][0];
    Variable* variable =
        declare(node[0], is_var(type) ? next->type : classes_.resolve(type, context_.scope), true);
    return action(Form::Sequence, {assign(load(variable), next), body()});
  };
  if (const Class* named = types_.erasure(source->type);
      named == nullptr || named->element == nullptr) {
    return let(call_method(source, "iterator"), [&](Term* iterator) {
      Term* test = convert(call_method(iterator, "hasNext"), primitive(Kind::Boolean));
      return action(Form::Loop, {test, round(call_method(iterator, "next")), nullptr});
    });
  }
  return let(as_array(source), [&](Term* array) {
    return let(integer(0), [&](Term* index) {
      return action(Form::Loop,
                    {compare("<", index, select(array, "length")), round(element(array, index)),
                     assign(index, arithmetic(Operator::Add, index, integer(1)))});
    });
  });
}

Term* Checker::break_to(const Term* target) {
  Term* term = action(Form::Break);
  term->target = target;
  return term;
}

Term* Checker::jump(const Node& node) {
  for (std::size_t index = context_.targets.size(); index-- > 0;) {
    const JumpTarget target = context_.targets[index];
    if (target.yields != nullptr && node.kind == Syntax::Yield) {
      Term* store =
          action(Form::Assign, {target.yields->inner, part_of(target.yields, node[0])->slot});
      return action(Form::Sequence, {store, break_to(target.on_break)});
    }
    if (target.yields != nullptr) {
      break;
    }
    const Term* end = node.kind == Syntax::Break ? target.on_break : target.on_continue;
    if (node.kind != Syntax::Yield && target.label == node.name && end != nullptr) {
      return break_to(end);
    }
  }
  refuse(Diag::Invalid, "there is nothing here for this statement to leave");
}

Term* Checker::return_value(const Node* value) {
  if (context_.lambda != nullptr) {
    return action(Form::Return,
                  {value == nullptr ? nullptr : part_of(context_.lambda, *value)->slot});
  }
  if ((value == nullptr) != (context_.result->kind == Kind::Void)) {
    refuse(Diag::Type,
           value == nullptr ? "this must return a value" : "this cannot return a value");
  }
  return action(Form::Return, {value == nullptr ? nullptr : expression(*value, context_.result)});
}

}  // namespace doxa::java
