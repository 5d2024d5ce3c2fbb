// MCAPL ties two variables that are unified before either has a value. An equation with a number or
// a variable then mostly binds neither, and sometimes both for good. doxa has a fault there.

#include "doxa/lang/bdi/goal/reach.hpp"

namespace doxa::bdi::goal {
namespace {

class TieGuards {
 public:
  explicit TieGuards(UnlinkedProgram& unlinked)
      : unlinked_(unlinked), program_(unlinked.program), terms_(program_.names.terms) {}

  void place() {
    auto names = unlinked_.clause_names.begin();
    for (Module& module : program_.modules) {
      for (Rule& clause : module.clauses) {
        std::set<Term> tied = names_in(terms_, clause.head, *names);
        clause.body = guarded(clause.body, *names++, tied);
      }
      if (module.role != Role::Nested) {
        visit(module, {});
      }
    }
    for (Specification& each : program_.specifications) {
      std::set<Term> tied = names_in(terms_, each.head, each.names);
      each.precondition = guarded(each.precondition, each.names, tied);
    }
  }

 private:
  void visit(const Module& module, const std::set<Term>& outer) {
    for (const std::size_t index : module.rules) {
      ActionRule& rule = program_.rules[index];
      std::set<Term> tied = outer;
      rule.condition = guarded(rule.condition, rule.names, tied);
      if (rule.actions.front().kind == Action::Kind::Nested) {
        visit(program_.modules[rule.actions.front().module], tied);
      }
    }
  }

  /// `tied` has the names of the variables that may be tied before the query, and then after it.
  Term guarded(Term query, std::span<const Term> names, std::set<Term>& tied) const {
    const Term name = terms_.name(query);
    std::vector<Term> parts = terms_.copy_arguments(query);
    if (name == known::conjunction) {
      for (Term& part : parts) {
        part = guarded(part, names, tied);
      }
      return terms_.make(name, parts);
    }
    if (name == known::disjunction || name == known::negation) {
      const std::set<Term> before = tied;
      for (Term& part : parts) {
        std::set<Term> within = before;
        part = guarded(part, names, within);
        if (name == known::disjunction) {
          tied.merge(within);
        }
      }
      return terms_.make(name, parts);
    }
    if (terms_.is(query, program_.names.equals, 2)) {
      return equation(query, names, tied);
    }
    const Term predicate = terms_.name(literal_of(program_.names, query));
    if (unlinked_.clauses.contains(predicate) || predicate == program_.names.received) {
      tied.merge(names_in(terms_, query, names));
    }
    return query;
  }

  Term equation(Term test, std::span<const Term> names, const std::set<Term>& tied) const {
    std::vector<Term> parts;
    for (std::size_t i = 0; i < 2; ++i) {
      const Term side = terms_.argument(test, i);
      if (terms_.is_variable(side) && tied.contains(names[terms_.index(side)])) {
        parts.push_back(terms_.make(program_.names.tied, {side, terms_.argument(test, 1 - i)}));
      }
    }
    parts.push_back(test);
    return connect(terms_, known::conjunction, parts);
  }

  const UnlinkedProgram& unlinked_;
  Program& program_;
  Terms& terms_;
};

}  // namespace

void guard_ties(UnlinkedProgram& unlinked) {
  TieGuards(unlinked).place();
}

}  // namespace doxa::bdi::goal
