#include "doxa/lang/bdi/goal/rule_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/lookahead.hpp"

namespace doxa::bdi::goal {
namespace {

constexpr std::pair<std::string_view, Recipients> selectors[] = {
    {"self", Recipients::Self}, {"this", Recipients::This},
    {"all", Recipients::All},   {"allother", Recipients::AllOther},
    {"some", Recipients::Some}, {"someother", Recipients::SomeOther}};

/// Where a Java HashSet of up to twelve strings keeps this one. Programs rely on that order.
std::uint32_t java_bucket(std::string_view text) {
  std::uint32_t hash = 0;
  for (const char each : text) {
    hash = hash * 31 + static_cast<unsigned char>(each);
  }
  return (hash ^ (hash >> 16)) % 16;
}

}  // namespace

void RuleReader::read(std::size_t module) {
  while (!tokens_.accept("}")) {
    if (!tokens_.accept("#")) {
      rule(module);
      continue;
    }
    tokens_.expect("define", "after '#' in a program");
    if (!program_.modules[module].rules.empty()) {
      prolog_.warn_of_foreign(tokens_.previous().location, "a macro after a rule");
    }
    conditions_.define_macro();
  }
}

void RuleReader::rule(std::size_t owner) {
  const TokenCursor::Nested nested(tokens_);
  ActionRule made{.location = tokens_.peek().location};
  prolog_.start();
  flaws_ = {};
  is_nested_ = program_.modules[owner].role == Role::Nested;
  heading(made, program_.modules[owner]);
  const bool nests = tokens_.at("{");
  if (!nests) {
    made.actions = separated(tokens_, "+", [&] { return action(); });
    tokens_.expect(".", "or '+' after the action");
  }
  name_variables(made);
  if (const std::optional<Location>& where = flaws_.loses_rule) {
    const std::string hint = "it has no exit-module, and only 'listall L <- C'";
    if (nests || is_nested_) {
      throw InputError(Diag::Unsupported, *where, "MCAPL throws on this in or around nested rules",
                       hint);
    }
    prolog_.diagnostics().warning(Diag::Ignored, *where, "MCAPL leaves out a rule that has this",
                                  hint);
    return;
  }
  if (flaws_.bad_goal_action) {
    program_.modules[owner].bad_goal_action = flaws_.bad_goal_action;
  }
  if (nests) {
    made.actions.push_back(nested_rules());
  }
  program_.modules[owner].rules.push_back(program_.rules.size());
  program_.rules.push_back(std::move(made));
}

void RuleReader::heading(ActionRule& made, const Module& module) {
  if (tokens_.accept("forall")) {
    made.kind = ActionRule::Kind::ForAll;
    if (!module.tries_all()) {
      prolog_.diagnostics().warning(Diag::Suspicious, made.location,
                                    "MCAPL runs this rule for one solution only",
                                    "it runs them all in the orders linearall and randomall");
    }
  } else if (tokens_.accept("listall")) {
    made.kind = ActionRule::Kind::ListAll;
    if (tokens_.peek(1).is("<-")) {
      made.list = list_variable();
      tokens_.next();
    }
  } else if (!tokens_.accept("if")) {
    tokens_.fail_expected("'if', 'forall', 'listall' or '}'");
  }
  made.condition = conditions_.condition();
  if (made.kind == ActionRule::Kind::ListAll && made.list == no_term) {
    flaws_.loses_rule = tokens_.expect("->", "and a variable after the condition").location;
    made.list = list_variable();
  }
  tokens_.expect(made.kind == ActionRule::Kind::If ? "then" : "do", "after the condition");
}

Term RuleReader::list_variable() {
  if (!TermReader::is_variable_name(tokens_.peek())) {
    tokens_.fail_expected("a variable for the list");
  }
  return prolog_.variable(tokens_.next().text);
}

void RuleReader::name_variables(ActionRule& made) {
  made.names = prolog_.variable_names();
  made.kept = terms_.tuple(transformed(indices_below<Word>(made.names.size()), [&](Word i) {
    return made.names[i] == known::none ? Term{known::none} : terms_.variable(i);
  }));
  if (made.kind == ActionRule::Kind::ListAll) {
    made.listed = variables_in(terms_, made.condition);
    std::ranges::stable_sort(made.listed, {}, [&](Term variable) {
      const Term name = made.names[terms_.index(variable)];
      return name == known::none ? ~0U : java_bucket(terms_.characters(name));
    });
  }
}

Action RuleReader::nested_rules() {
  Action call{.kind = Action::Kind::Nested, .module = program_.modules.size()};
  call.location = tokens_.next().location;
  program_.modules.push_back({.role = Role::Nested, .location = call.location});
  do {
    rule(call.module);
  } while (!tokens_.accept("}"));
  return call;
}

Action RuleReader::action() {
  const Location first = tokens_.peek().location;
  Action made = conditions_.at_selector() ? message() : own_action();
  made.location = first.through(tokens_.previous().location);
  return made;
}

Action RuleReader::own_action() {
  const Token& name = tokens_.peek();
  if (name.is("send") || name.is("sendonce")) {
    throw InputError(Diag::Syntax, name.location, "this message has no receiver",
                     fmt::format("write Receiver.{}(:message)", name.text));
  }
  if (is_one_of(name, {"log", "init", "main", "event"})) {
    throw InputError(Diag::Unsupported, name.location,
                     fmt::format("doxa does not support '{}' as an action", name.text));
  }
  if (tokens_.accept("exit-module")) {
    flaws_.loses_rule = name.location;
    return {};
  }
  if (!is_one_of(name, {"insert", "delete", "adopt", "drop", "print"})) {
    return {.term = prolog_.head("an action")};
  }
  tokens_.next();
  tokens_.expect("(", fmt::format("after '{}'", name.text));
  Action made;
  if (name.is("print")) {
    const std::vector<Term> parts = separated(tokens_, ",", [&] { return prolog_.expression(); });
    if (parts.size() > 1) {
      prolog_.diagnostics().warning(Diag::Ignored, name.location,
                                    "MCAPL prints only the first argument");
    }
    made = {.kind = Action::Kind::Print, .term = terms_.make(terms_.atom(name.text), {parts[0]})};
  } else if (name.is("adopt") || name.is("drop")) {
    made = goal_action(name.is("adopt") ? Action::Kind::Adopt : Action::Kind::Drop);
  } else {
    std::vector<Term> changes = terms_.copy_arguments(prolog_.changes(name.is("delete")));
    std::ranges::stable_partition(changes,
                                  [&](Term each) { return terms_.is(each, known::negation, 1); });
    made = {.kind = Action::Kind::Update, .term = terms_.tuple(changes)};
  }
  tokens_.expect(")");
  return made;
}

Action RuleReader::goal_action(Action::Kind kind) {
  const Location first = tokens_.peek().location;
  const Word known_variables = prolog_.variable_count();
  const std::vector<Term> parts = separated(tokens_, ",", [&] {
    return kind == Action::Kind::Drop || tokens_.at("not") ? prolog_.literal("a goal")
                                                           : prolog_.assertion("a goal");
  });
  const Location where = first.through(tokens_.previous().location);
  if (parts.size() > 1 || terms_.name(parts[0]) == terms_.atom("not")) {
    flaws_.bad_goal_action = where;
  } else if (kind == Action::Kind::Drop && prolog_.variable_count() > known_variables &&
             (!is_nested_ || prolog_.variable_names().back() == known::none)) {
    prolog_.diagnostics().warning(Diag::Suspicious, where,
                                  "in MCAPL a drop with an unbound variable drops nothing",
                                  "bind it with goal(...) in the condition");
  }
  return {.kind = kind, .term = parts[0]};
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
  const Names& names = program_.names;
  const std::pair<std::string_view, Term> moods[] = {
      {":", names.tell}, {"!", names.achieve}, {"?", names.ask}};
  const std::optional<Term> force = meaning_of(tokens_.peek(), moods);
  if (!force) {
    tokens_.fail_expected("':', '!' or '?'", "MCAPL throws on a message without a mood");
  }
  tokens_.next();
  made.term = terms_.tuple({receiver, *force, prolog_.literal("a message")});
  tokens_.expect(")", "after the message, which is one literal");
  return made;
}

}  // namespace doxa::bdi::goal
