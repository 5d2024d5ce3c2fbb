// MCAPL does not rename the `_` of a fact, so it keeps its value for the rest of a proof. doxa has
// a fault where a proof may come to such a fact for the second time.

#include "doxa/lang/bdi/goal/reach.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

/// `used` has the signatures that the proof may have asked for already.
Term guarded(const UnlinkedProgram& unlinked, Term query, std::set<std::string> used) {
  const Names& names = unlinked.program.names;
  Terms& terms = names.terms;
  return rewrite(terms, query, [&](Term test) {
    if (terms.name(test) <= known::last_goal) {
      return terms.is_compound(test) ? no_term : test;
    }
    const std::string signature = signature_of(terms, test);
    if (!unlinked.open_facts.contains(signature) || used.insert(signature).second) {
      return test;
    }
    return terms.make(known::conjunction, {terms.make(names.reused, {terms.name(test)}), test});
  });
}

}  // namespace

void guard_open_facts(UnlinkedProgram& unlinked) {
  if (unlinked.open_facts.empty()) {
    return;
  }
  Program& program = unlinked.program;
  Terms& terms = program.names.terms;
  // A Prolog rule can be used many times in one proof.
  for (Module& module : program.modules) {
    for (Rule& clause : module.clauses) {
      clause.body = guarded(unlinked, clause.body, unlinked.open_facts);
    }
    for (const Term literals : module.goals) {
      const Term query = terms.make(known::conjunction, terms.arguments(literals));
      if (guarded(unlinked, query, {}) != query) {
        throw InputError(Diag::Unsupported, module.location,
                         "doxa cannot follow MCAPL where a goal asks twice for a fact with a _",
                         "make the fact a rule, with a body such as 0 < 1");
      }
    }
  }
  for (ActionRule& rule : program.rules) {
    rule.condition = guarded(unlinked, rule.condition, {});
  }
  for (Specification& specification : program.specifications) {
    specification.precondition = guarded(unlinked, specification.precondition, {});
  }
}

}  // namespace doxa::bdi::goal
