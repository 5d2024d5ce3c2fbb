#include "doxa/lang/bdi/terms/query_reader.hpp"

namespace doxa::bdi {

Rule QueryReader::rule() {
  start_clause();
  const Location start = tokens().peek().location;
  Rule read{.head = head("the head of a rule")};
  read.location = start.through(tokens().previous().location);
  if (tokens().accept(":-")) {
    read.body = conjunction();
  }
  return read;
}

Term QueryReader::conjunction() {
  const std::vector<Term> goals = separated(tokens(), ",", [&] { return test(); });
  return connect(terms(), known::conjunction, goals);
}

Term QueryReader::test() {
  const TokenCursor::Nested nested(tokens());
  if (tokens().accept("!")) {
    return known::cut;
  }
  if (tokens().accept("~")) {
    return terms().make(known::negation, {test()});
  }
  if (tokens().accept("[")) {
    const Term compared = comparison();
    tokens().expect("]", "after the comparison");
    return compared;
  }
  if (tokens().accept("(")) {
    const Term inner = conjunction();
    tokens().expect(")");
    return inner;
  }
  return literal("a condition");
}

Term QueryReader::comparison() {
  const auto operand = [&] {
    const Location start = tokens().peek().location;
    const Term term = expression();
    const TermKind kind = terms().kind(term);
    if (kind != TermKind::Number && kind != TermKind::Variable && kind != TermKind::Arithmetic) {
      throw InputError(Diag::Type, start.through(tokens().previous().location),
                       "only numbers and variables can be compared");
    }
    return term;
  };
  const Term left = operand();
  if (!tokens().at("<") && !tokens().at("==") && !tokens().at("is")) {
    tokens().fail_expected("'<' or '=='", tokens().at(">") ? "write X > Y as Y < X" : "");
  }
  const Term relation = tokens().next().is("<") ? known::number_less : known::equate;
  return terms().make(relation, {left, operand()});
}

void add_predefined_rules(Terms& terms, Rules& rules) {
  const Term member = terms.atom("member");
  const Term element = terms.variable(0);
  const Term rest = terms.variable(1);
  rules.add(terms, {terms.make(member, {element, terms.cons(element, rest)})});
  rules.add(terms, {terms.make(member, {element, terms.cons(terms.variable(2), rest)}),
                    terms.make(member, {element, rest})});
  rules.add(terms,
            {terms.make(terms.atom("nonvar"), {element}), terms.make(known::is_bound, {element})});
}

}  // namespace doxa::bdi
