#include "doxa/lang/bdi/goal/condition_reader.hpp"

#include <fmt/core.h>

#include "doxa/base/lookahead.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

bool is_mental_operator(const Token& token) {
  return is_one_of(token, {"bel", "goal", "a-goal", "goal-a"});
}

}  // namespace

bool ConditionReader::at_selector() const {
  return tokens_.at(TokenKind::Name) && tokens_.peek(1).is(".") &&
         tokens_.peek(2).kind == TokenKind::Name && tokens_.peek(3).is("(");
}

Term ConditionReader::condition() {
  return connect(terms_, known::conjunction, separated(tokens_, ",", [&] { return test(); }));
}

Term ConditionReader::test() {
  const TokenCursor::Nested nested(tokens_);
  if (tokens_.accept("true")) {
    return known::succeed;
  }
  if (tokens_.accept("not")) {
    const Location where = tokens_.previous().location;
    tokens_.expect("(", "after 'not'");
    const bool starts_with_atom = at_selector() || is_mental_operator(tokens_.peek());
    const std::vector<Term> parts = separated(tokens_, ",", [&] { return test(); });
    if (!starts_with_atom || parts.size() > 1) {
      prolog_.warn_of_foreign(where, "'not' around anything but one test of beliefs or goals");
    }
    tokens_.expect(")");
    return terms_.make(known::negation, {connect(terms_, known::conjunction, parts)});
  }
  if (at_selector()) {
    if (!tokens_.accept("self") && !tokens_.accept("this")) {
      throw InputError(Diag::Unsupported, tokens_.peek().location,
                       "doxa does not support models of other agents",
                       "ask what they have said, with bel(received(Sender, Message))");
    }
    tokens_.next();
  }
  return is_mental_operator(tokens_.peek()) ? mental_atom() : macro_call();
}

Term ConditionReader::mental_atom() {
  const std::string_view name = tokens_.next().text;
  tokens_.expect("(", fmt::format("after '{}'", name));
  const std::size_t start = tokens_.position();
  Term asked = prolog_.query(name == "bel" ? Place::Belief : Place::Goal);
  if (name == "a-goal" || name == "goal-a") {
    // MCAPL builds the two halves from the text, so they do not share a `_`.
    tokens_.rewind(start);
    const Term believed = prolog_.query(Place::Belief);
    asked = terms_.make(
        known::conjunction,
        {asked, name == "a-goal" ? terms_.make(known::negation, {believed}) : believed});
  }
  tokens_.expect(")", "at the end of the query");
  return asked;
}

void ConditionReader::define_macro() {
  prolog_.start();
  const Location where = tokens_.peek().location;
  const Term head = prolog_.head("the name of a macro");
  if (variables_in(terms_, head) != terms_.copy_arguments(head)) {
    throw InputError(Diag::Unsupported, where,
                     "the parameters of a macro must be different variables");
  }
  const Term body = condition();
  tokens_.expect(".", "after the macro");
  unlinked_.macros[signature_of(terms_, head)] = {body, prolog_.variable_names()};
}

Term ConditionReader::macro_call() {
  const Location where = tokens_.peek().location;
  const Term call = prolog_.head("a condition");
  const std::string signature = signature_of(terms_, call);
  const auto macro = unlinked_.macros.find(signature);
  if (macro == unlinked_.macros.end()) {
    throw InputError(Diag::UnknownName, where,
                     fmt::format("no earlier #define gives the macro {}", signature),
                     "a test of the beliefs is written bel(...)");
  }
  return expand(macro->second, call, where);
}

/// MCAPL renames only those of a macro's variables that the call itself mentions. The others are
/// the rule's variables of the same names.
Term ConditionReader::expand(const Macro& macro, Term call, const Location& where) {
  const std::vector<Term> rule_names = prolog_.variable_names();
  const std::vector<Term> mentioned = transformed(
      variables_in(terms_, call), [&](Term each) { return rule_names[terms_.index(each)]; });
  const auto own_variable = [&](Term variable) {
    const Term written = macro.names[terms_.index(variable)];
    Term name = written;
    for (int i = 0; name != known::none &&
                    (contains(mentioned, name) || (name != written && contains(macro.names, name)));
         ++i) {
      name = terms_.atom(fmt::format("{}{}", terms_.characters(written), i));
    }
    if (name != known::none && contains(rule_names, name)) {
      prolog_.diagnostics().warning(
          Diag::Suspicious, where,
          fmt::format("in MCAPL this macro shares its variable {} with the rule",
                      terms_.characters(written)));
    }
    return prolog_.variable_named(name);
  };
  const std::span<const Term> arguments = terms_.arguments(call);
  const auto value_of = [&](Term variable) {
    const std::size_t index = terms_.index(variable);
    const bool is_given =
        index < arguments.size() && !(terms_.is_variable(arguments[index]) &&
                                      rule_names[terms_.index(arguments[index])] == known::none);
    return is_given ? arguments[index] : own_variable(variable);
  };
  const auto substitute = [&](Term part) {
    return terms_.is_variable(part) ? value_of(part) : no_term;
  };
  const auto substitute_operand = [&](Term part) {
    if (!terms_.is_variable(part) || terms_.index(part) >= arguments.size() ||
        !terms_.is_variable(arguments[terms_.index(part)])) {
      return substitute(part);
    }
    prolog_.diagnostics().warning(Diag::Suspicious, where,
                                  "MCAPL does not pass a variable on to a comparison in a macro");
    return own_variable(part);
  };
  return rewrite(terms_, macro.condition, [&](Term part) {
    const Term name = terms_.name(part);
    if (name == names_.binds) {
      return terms_.make(name, {rewrite(terms_, terms_.argument(part, 0), substitute_operand),
                                rewrite(terms_, terms_.argument(part, 1), substitute)});
    }
    return name == names_.equals || name == names_.less ? rewrite(terms_, part, substitute_operand)
                                                        : substitute(part);
  });
}

}  // namespace doxa::bdi::goal
