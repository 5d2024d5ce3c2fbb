// Whole methods, constructors and initialisers; and what local classes capture.

#include <algorithm>

#include "doxa/java/compiler/checker.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {

void Checker::check(Method* method) {
  if (method->body != nullptr) {
    return;
  }
  for (deferred_ = {method}; !deferred_.empty();) {
    Method* next = deferred_.back();
    deferred_.pop_back();
    check_body(next);
  }
  close_captures();
  types_.keep(0);
  arguments_.clear();
}

void Checker::defer_members(Class* owner) {
  classes_.read_members(owner);
  for (Method* method : owner->methods) {
    if (!method->has(flag::is_abstract | flag::is_native)) {
      deferred_.push_back(method);
    }
  }
  for (Method* method : {owner->field_initialiser, owner->static_initialiser}) {
    if (method != nullptr) {
      deferred_.push_back(method);
    }
  }
  for (const auto& [name, member] : owner->member_classes) {
    defer_members(member);
  }
}

// A class captures each variable from outside that one of its methods reads, and each that is
// captured by a class which they instantiate. That is a fixed point, as classes can be recursive.
void Checker::close_captures() {
  bool has_grown = false;
  const auto need = [&](Method* function, Variable* variable) {
    std::vector<Field*>& captures = function->owner->captures;
    if (variable->function == function || function->self == nullptr ||
        !function->owner->is_in_function ||
        std::ranges::find(captures, variable, &Field::captured) != captures.end()) {
      return;
    }
    captures.push_back(classes_.make(Field{.name = variable->name,
                                           .owner = function->owner,
                                           .flags = flag::is_synthetic,
                                           .type = variable->type,
                                           .verified = variable->verified,
                                           .captured = variable}));
    has_grown = true;
  };
  do {
    has_grown = false;
    for (Method* function : functions_) {
      for (Variable* variable : function->foreign) {
        need(function, variable);
      }
      for (Class* created : function->created) {
        for (const Class* ancestor : classes_.ancestors(created)) {
          for (const Field* capture : std::vector(ancestor->captures)) {
            need(function, capture->captured);
          }
        }
      }
    }
  } while (has_grown);
  functions_.clear();
}

void Checker::begin_function(Method* method, const Scope* scope) {
  context_.function = method;
  context_.scope = classes_.extend(scope, {.function = method});
  context_.result = method->result;
  const Node* node = method->node != nullptr ? method->node : method->owner->node;
  context_.where = node == nullptr ? Location{} : node->location;
  if (!method->has(flag::is_static)) {
    method->self = make_variable({}, method->owner->type);
  }
}

void Checker::check_body(Method* method) {
  const Restore outer(context_, {});
  classes_.signature(method);
  begin_function(method, method->scope);
  const Node* node = method->node;
  method->body = guarded(node != nullptr ? *node : *method->owner->node, [&] {
    for (std::size_t index = 0; index < method->parameters.size(); ++index) {
      if (node == nullptr) {
        make_variable({}, method->parameters[index]);
      } else {
        const Node& declared = node->has(flag::is_compact) ? (*method->owner->node)[3] : (*node)[2];
        declare(declared[index], method->parameters[index], true);
      }
    }
    return body_of(method);
  });
  functions_.push_back(method);
}

Term* Checker::body_of(Method* method) {
  if (method->name == constructor_name) {
    return constructor_body(method);
  }
  if (method->origin != Origin::Source) {
    return synthesise(method);
  }
  const auto body = [&] { return statement((*method->node)[3]); };
  if (!method->has(flag::is_synchronized)) {
    return body();
  }
  return holding(method->has(flag::is_static) ? mirror(method->owner) : load(method->self), body);
}

Term* Checker::construct(const Node* node) {
  Class* owner = current_class();
  const bool is_own = node != nullptr && node->name == "this";
  // An enum's creator has called the constructor of Enum, and that of Object does nothing.
  if (!is_own && (owner->superclass == nullptr || owner->has(flag::is_enum) ||
                  (owner->superclass->named == classes_.object &&
                   (node == nullptr || (*node)[2].parts.empty())))) {
    return action(Form::Sequence);
  }
  const Type* type = is_own ? owner->type : owner->superclass;
  if (type->named->is_unlisted) {
    const Call call{.arguments = node == nullptr ? Arguments() : arguments((*node)[2])};
    return action(Form::Sequence, inert_operands(call, type->named->simple_name));
  }
  Term* self = load(context_.function->self);
  Term* outer = node == nullptr || node->parts[0] == nullptr ? nullptr : expression((*node)[0]);
  if (outer != nullptr) {
    outer = sequence({outer});
    outer->form = Form::NullCheck;
  }
  Argument* call = call_constructor(
      type, {.arguments = node == nullptr ? Arguments() : arguments((*node)[2])}, true);
  call->inner->parts = {self};
  return action(Form::Sequence, {is_own ? action(Form::Sequence)
                                        : set_outer_instance(self, type->named, outer, true),
                                 finish(call, nullptr)});
}

Term* Checker::constructor_body(Method* method) {
  Class* owner = method->owner;
  std::span<const Node* const> statements;
  if (method->node != nullptr) {
    statements = (*method->node)[3].parts;
  }
  const Node* first =
      !statements.empty() && statements[0]->kind == Syntax::Construct ? statements[0] : nullptr;
  Term* body = action(Form::Sequence);
  body->parts.push_back(first == nullptr ? construct(nullptr)
                                         : guarded(*first, [&] { return construct(first); }));
  if (owner->field_initialiser != nullptr && (first == nullptr || first->name != "this")) {
    body->parts.emplace_back(action(Form::Call, {load(method->self)}))->method =
        owner->field_initialiser;
  }
  for (const Node* node : statements.subspan(first == nullptr ? 0 : 1)) {
    body->parts.push_back(statement(*node));
  }
  if (owner->has(flag::is_record) && (method->node == nullptr || method->has(flag::is_compact))) {
    std::size_t index = 0;
    for (Field* component : record_components(owner)) {
      body->parts.push_back(assign(access(load(method->self), component), parameter(index++)));
    }
  }
  return body;
}

bool Checker::has_static_code(Class* owner) {
  classes_.read_members(owner);
  if (owner->static_initialiser == nullptr) {
    return false;
  }
  const auto needs_code = [&](Field* field) {
    return field->has(flag::is_static) &&
           (field->ordinal >= 0 ||
            (field->node->parts[1] != nullptr && constant(field) == nullptr));
  };
  const auto is_static_block = [](const Node* node) {
    return node->kind == Syntax::Block && node->has(flag::is_static);
  };
  return std::ranges::any_of(owner->fields, needs_code) ||
         std::ranges::any_of((*owner->node)[4].parts, is_static_block);
}

Term* Checker::initialisers(Class* owner, bool is_static) {
  Term* all = action(Form::Sequence);
  auto next = owner->fields.begin() + static_cast<long>(record_components(owner).size());
  for (const Node* node : (*owner->node)[4].parts) {
    if (node->kind == Syntax::Block && node->has(flag::is_static) == is_static) {
      all->parts.push_back(statement(*node));
    }
    if (node->kind != Syntax::Variable && node->kind != Syntax::EnumConstant) {
      continue;
    }
    Field* field = *next++;
    if (field->has(flag::is_static) != is_static ||
        (field->ordinal < 0 && node->parts[1] == nullptr) ||
        (is_static && constant(field) != nullptr)) {
      continue;
    }
    all->parts.push_back(guarded(*node, [&] {
      Term* place = make(Form::Field, classes_.type_of(field),
                         {is_static ? nullptr : load(context_.function->self)});
      place->field = field;
      return assign(
          place, field->ordinal >= 0 ? enum_constant(field) : initialiser((*node)[1], place->type));
    }));
  }
  return all;
}

Term* Checker::enum_constant(Field* field) {
  Class* owner = field->owner;
  const Node& node = *field->node;
  Class* created = node.parts[1] == nullptr ? owner : anonymous_class(node[1], owner->raw);
  return let(allocate(created), [&](Term* object) {
    const auto construct_as = [&](const Type* type, Arguments given) {
      Argument* call = call_constructor(type, {.arguments = std::move(given)}, true);
      call->inner->parts = {object};
      return finish(call, nullptr);
    };
    Terms steps{construct_as(owner->superclass, plain_arguments({text(to_utf16(field->name)),
                                                                 integer(field->ordinal)})),
                construct_as(owner->raw, arguments(node[0]))};
    if (created != owner && created->field_initialiser != nullptr) {
      steps.emplace_back(action(Form::Call, {object}))->method = created->field_initialiser;
    }
    steps.push_back(object);
    return sequence(std::move(steps));
  });
}

Term* Checker::static_initialiser(Class* owner) {
  Term* parents = action(Form::Initialise);
  parents->named = owner;
  return catch_all(action(Form::Sequence, {parents, initialisers(owner, true)}), [&](Term* thrown) {
    Term* error = call_static(classes_.require("doxa.lang.Faults"), "inInitialiser", {thrown});
    return action(Form::Sequence, {action(Form::MarkFailed), action(Form::Throw, {error})});
  });
}

}  // namespace doxa::java
