#include "doxa/lang/bdi/goal/rule_reader.hpp"

#include <fmt/core.h>

#include "doxa/base/lookahead.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

constexpr std::pair<std::string_view, Recipients> selectors[] = {
    {"self", Recipients::Self}, {"this", Recipients::Self},
    {"all", Recipients::All},   {"allother", Recipients::AllOther},
    {"some", Recipients::Some}, {"someother", Recipients::SomeOther}};

}  // namespace

void RuleReader::read(std::span<const std::string_view> parameters) {
  while (!tokens_.accept("}")) {
    if (tokens_.accept("#")) {
      macro();
      continue;
    }
    prolog_.start(parameters);
    std::set<Term> outer;
    for (const std::string_view parameter : parameters) {
      outer.insert(prolog_.variable(parameter));
    }
    rule(module_, std::move(outer));
  }
}

void RuleReader::macro() {
  tokens_.expect("define", "after '#' in a program");
  prolog_.start();
  const Term head = prolog_.head("the name of a macro");
  const Condition body = prolog_.condition();
  tokens_.expect(".", "after the macro");

  std::vector<Term> parameters = terms_.copy_arguments(head);
  parameters.push_back(body.goal_tests);
  // A later #define of the same name must leave the earlier calls as they are.
  const Term name = terms_.atom(fmt::format("'macro {}\"", unlinked_.believed_rules.size()));
  unlinked_.believed_rules.push_back({terms_.make(name, parameters), body.query});
  unlinked_.macros[signature_of(terms_, head)] = {name, body.goal_tests != known::nil};
}

void RuleReader::rule(std::size_t owner, std::set<Term> outer) {
  const TokenCursor::Nested nested(tokens_);
  ActionRule made{.module = module_, .location = tokens_.peek().location};
  if (tokens_.accept("if")) {
    made.condition = prolog_.condition();
    tokens_.expect("then", "after the condition");
  } else if (tokens_.at("forall") || tokens_.at("listall")) {
    made.for_all = tokens_.next().is("forall");
    made.condition = made.for_all ? prolog_.condition() : listing(outer);
    tokens_.expect("do", "after the condition");
  } else {
    tokens_.fail_expected("'if', 'forall', 'listall' or '}'");
  }

  std::vector<Term> kept;
  for (Word i = 0; i < prolog_.variable_count(); ++i) {
    const Term variable = terms_.variable(i);
    kept.push_back(prolog_.is_hidden(variable) ? Term{known::none} : variable);
  }
  made.kept = terms_.tuple(kept);

  if (tokens_.at("{")) {
    const std::vector<Term> mentioned = variables_in(terms_, made.condition.query);
    outer.insert(mentioned.begin(), mentioned.end());
    made.actions.push_back(nested_rules(outer));
  } else {
    made.actions = separated(tokens_, "+", [&] { return action(); });
    tokens_.expect(".", "or '+' after the action");
  }
  Program& program = unlinked_.program;
  program.modules[owner].rules.push_back(program.rules.size());
  program.rules.push_back(std::move(made));
}

Term RuleReader::list_variable() {
  if (!TermReader::is_variable_name(tokens_.peek())) {
    tokens_.fail_expected("a variable for the list");
  }
  return prolog_.expression();
}

Condition RuleReader::listing(const std::set<Term>& outer) {
  Term list = no_term;
  if (tokens_.peek(1).is("<-")) {
    list = list_variable();
    tokens_.next();
  }
  const Term range = prolog_.condition().query;
  if (list == no_term) {
    tokens_.expect("->", "and a variable after the condition");
    list = list_variable();
  }
  std::vector<Term> free = variables_in(terms_, range);
  std::erase_if(free, [&](Term each) { return prolog_.is_hidden(each) || outer.contains(each); });
  const Term element = free.size() == 1 ? free.front() : terms_.list(free);
  const Term found = prolog_.hidden_variable();
  return {terms_.make(known::conjunction,
                      {terms_.make(known::find_all, {element, range, found}),
                       terms_.make(unlinked_.program.names.distinct, {found, list})})};
}

Action RuleReader::nested_rules(const std::set<Term>& outer) {
  std::vector<Module>& modules = unlinked_.program.modules;
  Action call{.kind = Action::Kind::Nested, .module = modules.size()};
  call.location = tokens_.next().location;
  modules.push_back({.role = Role::Nested, .location = call.location});
  do {
    rule(call.module, outer);
  } while (!tokens_.accept("}"));
  return call;
}

Action RuleReader::action() {
  const Location first = tokens_.peek().location;
  Action made = prolog_.at_selector() ? message() : own_action();
  made.location = first.through(tokens_.previous().location);
  return made;
}

Action RuleReader::own_action() {
  const Token& name = tokens_.peek();
  if (name.is("send") || name.is("sendonce")) {
    throw InputError(Diag::Syntax, name.location, "this message has no receiver",
                     fmt::format("write Receiver.{}(message)", name.text));
  }
  if (is_one_of(name, {"log", "init", "main", "event"})) {
    throw InputError(Diag::Unsupported, name.location,
                     fmt::format("doxa does not support '{}' as an action", name.text));
  }
  if (tokens_.accept("exit-module")) {
    return {.kind = Action::Kind::Exit};
  }
  if (!is_one_of(name, {"insert", "delete", "adopt", "drop"})) {
    const Action::Kind kind = name.is("print") ? Action::Kind::Print : Action::Kind::Specified;
    return {.kind = kind, .term = prolog_.head("an action")};
  }
  tokens_.next();
  tokens_.expect("(", fmt::format("after '{}'", name.text));
  Action made;
  if (name.is("adopt")) {
    made = {.kind = Action::Kind::Adopt, .term = prolog_.assertions("a goal")};
  } else if (name.is("drop")) {
    made = {.kind = Action::Kind::Drop, .term = prolog_.query()};
  } else {
    made = {.kind = Action::Kind::Update, .term = prolog_.update(name.is("delete"))};
  }
  tokens_.expect(")");
  return made;
}

Action RuleReader::message() {
  Action made{.recipients = meaning_of(tokens_.peek(), selectors).value_or(Recipients::Named)};
  const Term receiver = prolog_.literal("a receiver");
  tokens_.next();
  if (!tokens_.at("send") && !tokens_.at("sendonce")) {
    throw InputError(Diag::Unsupported, tokens_.peek().location,
                     "doxa supports a selector only on send and sendonce");
  }
  made.kind = tokens_.next().is("send") ? Action::Kind::Send : Action::Kind::SendOnce;
  tokens_.next();
  const Names& names = unlinked_.program.names;
  Term force = names.tell;
  if (tokens_.accept("!")) {
    force = names.achieve;
  } else if (tokens_.accept("?")) {
    force = names.ask;
  } else {
    tokens_.accept(":");
  }
  made.term = terms_.tuple({receiver, force, prolog_.literal("a message")});
  tokens_.expect(")", "after the message, which is one literal");
  return made;
}

}  // namespace doxa::bdi::goal
