#include "doxa/lang/bdi/goal/reach.hpp"

namespace doxa::bdi::goal {

std::vector<Term> tests_of(const Terms& terms, Term query) {
  const Term name = terms.name(query);
  if (name != known::conjunction && name != known::disjunction && name != known::negation) {
    return {query};
  }
  std::vector<Term> found;
  for (const Term part : terms.arguments(query)) {
    append_all(found, tests_of(terms, part));
  }
  return found;
}

Term literal_of(const Names& names, Term test) {
  return names.terms.is(test, names.within, 2) ? names.terms.argument(test, 1) : test;
}

Reach reach_of(const UnlinkedProgram& unlinked, Term query) {
  const Names& names = unlinked.program.names;
  Reach reach;
  for (std::vector<Term> pending = tests_of(names.terms, query); !pending.empty();) {
    const Term name = names.terms.name(literal_of(names, pending.back()));
    pending.pop_back();
    const auto clauses = unlinked.clauses.find(name);
    if (!reach.predicates.insert(name).second || clauses == unlinked.clauses.end()) {
      continue;
    }
    for (const NamedClause& clause : clauses->second) {
      reach.clauses.push_back(&clause);
      append_all(pending, tests_of(names.terms, clause.body));
    }
  }
  return reach;
}

std::set<Term> names_in(const Terms& terms, Term term, std::span<const Term> names) {
  std::set<Term> found;
  for (const Term variable : variables_in(terms, term)) {
    found.insert(names[terms.index(variable)]);
  }
  found.erase(known::none);
  return found;
}

std::set<Term> names_around(const Program& program, std::size_t specification) {
  const std::vector<Term>& own = program.specifications[specification].names;
  std::set<Term> found(own.begin(), own.end());
  for (const ActionRule& rule : program.rules) {
    for (const Action& action : rule.actions) {
      if (action.specification == specification) {
        found.merge(names_in(program.names.terms, action.term, rule.names));
      }
    }
  }
  found.erase(known::none);
  return found;
}

}  // namespace doxa::bdi::goal
