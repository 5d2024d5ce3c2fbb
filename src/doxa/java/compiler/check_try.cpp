#include "doxa/java/compiler/checker.hpp"

namespace doxa::java {

Term* Checker::try_statement(const Node& node) {
  Term* term = with_resources(node, 0);
  if (!node[2].parts.empty()) {
    term = action(Form::Try, {term});
    for (const Node* clause : node[2].parts) {
      term->parts.push_back(catch_clause(*clause));
    }
  }
  if (node.parts[3] != nullptr) {
    term = action(Form::Finally, {term, statement(node[3])});
    term->named = throwable()->named;
  }
  return term;
}

Term* Checker::catch_clause(const Node& node) {
  const Restore scope(context_.scope, context_.scope);
  Term* clause = action(Form::Catch, {nullptr});
  Types known;
  const Type* type = nullptr;
  for (const Node* name : node[0].parts) {
    type = classes_.resolve(*name, context_.scope);
    if (type->shape != Type::Shape::Class) {
      mismatch(type, throwable());
    }
    // No instance of such a class is ever made.
    classes_.ancestors(type->named);
    if (!type->named->is_missing && type->named->missing_superclass == nullptr) {
      known.push_back(type);
      clause->parts.emplace_back(action(Form::Mirror))->named = type->named;
    }
  }
  clause->variable = declare(node, known.empty() ? type : types_.join(known), true);
  clause->parts[0] = statement(node[1]);
  return clause;
}

Term* Checker::catch_all(Term* body, const std::function<Term*(Term*)>& handler) {
  Variable* exception = make_variable({}, throwable());
  Term* clause = action(Form::Catch, {handler(load(exception)), action(Form::Mirror)});
  clause->parts[1]->named = throwable()->named;
  clause->variable = exception;
  return action(Form::Try, {body, clause});
}

Term* Checker::holding(Term* lock, const std::function<Term*()>& body) {
  Class* monitors = classes_.require("doxa.lang.Monitors");
  return let(lock, [&](Term* held) {
    Term* enter = call_static(monitors, "enter", {held});
    Term* rest = action(Form::Finally, {body(), call_static(monitors, "exit", {held})});
    rest->named = throwable()->named;
    return action(Form::Sequence, {enter, rest});
  });
}

// JLS 14.20.3.1.
Term* Checker::with_resources(const Node& node, std::size_t index) {
  if (index == node[0].parts.size()) {
    return statement(node[1]);
  }
  const Restore scope(context_.scope, context_.scope);
  const Node& resource = node[0][index];
  return let(
      resource.kind == Syntax::Variable ? local_variable(resource) : expression(resource),
      [&](Term* opened) {
        return let(cast(null(), throwable()), [&](Term* primary) {
          Term* body = catch_all(with_resources(node, index + 1), [&](Term* thrown) {
            return action(Form::Throw, {assign(primary, thrown)});
          });
          Term* close = call_method(opened, "close");
          Term* close_quietly = catch_all(
              close, [&](Term* thrown) { return call_method(primary, "addSuppressed", {thrown}); });
          Term* closing =
              action(Form::Conditional, {compare("==", primary, null()), close, close_quietly});
          Term* term = action(
              Form::Finally,
              {body, action(Form::Conditional, {compare("!=", opened, null()), closing, nullptr})});
          term->named = throwable()->named;
          return term;
        });
      });
}

}  // namespace doxa::java
