#include <fmt/core.h>

#include "doxa/base/lookahead.hpp"
#include "doxa/lang/labs/syntax/term_parser.hpp"

namespace doxa::labs {

Term TermParser::target() {
  if (!is_variable_name(cursor_.peek())) {
    cursor_.fail_expected("a variable to assign");
  }
  return indexed(cursor_.next());
}

std::vector<Term> TermParser::comma_list(Term (TermParser::*read)()) {
  std::vector<Term> terms;
  do {
    terms.push_back((this->*read)());
  } while (cursor_.accept(","));
  return terms;
}

Statement TermParser::assignment() {
  Statement statement{.targets = comma_list(&TermParser::target)};
  if (!is_one_of(cursor_.peek(), {"<-", "<--", "<~"})) {
    cursor_.fail_expected("'<-', '<--' or '<~'",
                          cursor_.at(":=") ? "':=' sets a plain local, inside a block" : "");
  }
  statement.arrow = cursor_.next();
  statement.values = comma_list(&TermParser::expression);
  return statement;
}

Statement TermParser::statement() {
  if (cursor_.peek(1).is("[") && cursor_.peek(2).is("]")) {
    return pick();
  }
  std::size_t ahead = 1;
  while (cursor_.peek(ahead).is(",")) {
    ahead += 2;
  }
  if (!cursor_.peek(ahead).is(":=")) {
    return assignment();
  }
  Statement statement{.targets = comma_list(&TermParser::new_local)};
  statement.arrow = cursor_.expect(":=");
  if (at_quantifier()) {
    statement.values.push_back(predicate());
  } else if (cursor_.at("count")) {
    statement.values.push_back(binder(Term::Kind::Count));
  } else if (cursor_.at("pick")) {
    throw InputError(Diag::Syntax, cursor_.peek().location, "'pick' gives an array of agents",
                     fmt::format("write '{}[] := pick ...'", statement.targets[0].name));
  } else {
    statement.values = comma_list(&TermParser::expression);
  }
  bind_locals(statement, false);
  return statement;
}

Statement TermParser::pick() {
  Statement statement;
  statement.targets.push_back(new_local());
  cursor_.expect("[");
  cursor_.expect("]");
  statement.arrow = cursor_.expect(":=", "before 'pick'");
  cursor_.expect("pick");
  const Location start = cursor_.peek().location;
  Pick& pick = statement.pick.emplace();
  pick.count = constant();
  if (pick.count < 1) {
    throw InputError(start.through(cursor_.previous().location),
                     fmt::format("cannot pick {} agents: the least is 1", pick.count));
  }
  if (is_type_name(cursor_.peek())) {
    pick.type = cursor_.next();
  }
  if (cursor_.accept("where")) {
    context_ = Context::Link;
    pick.where = condition();
    context_ = Context::Process;
  }
  bind_locals(statement, true);
  return statement;
}

Term TermParser::new_local() {
  if (!is_variable_name(cursor_.peek())) {
    cursor_.fail_expected("a name for the local");
  }
  const Token& name = cursor_.next();
  return {
      .kind = Term::Kind::Local, .location = name.location, .value = slots_++, .name = name.text};
}

void TermParser::bind_locals(const Statement& statement, bool is_array) {
  for (const Term& local : statement.targets) {
    bindings_[local.name] = {.slot = local.value, .is_array = is_array};
  }
}

}  // namespace doxa::labs
