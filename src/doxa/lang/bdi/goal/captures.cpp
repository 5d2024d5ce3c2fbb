// MCAPL renames a Prolog rule's variables apart only from those of the query that uses it. So a
// variable that the query does not mention can get the value of a namesake in that rule. Whether it
// does depends on the earlier attempts of the search. doxa does not follow that, and has a fault.

#include <algorithm>

#include "doxa/lang/bdi/goal/linker.hpp"
#include "doxa/lang/bdi/goal/queries.hpp"

namespace doxa::bdi::goal {
namespace {

using NameSet = std::set<Term>;

class CaptureFinder {
 public:
  explicit CaptureFinder(UnlinkedProgram& unlinked)
      : program_(unlinked.program), terms_(program_.names.terms), clauses_(unlinked.clauses) {}

  void find() {
    for (const Module& module : program_.modules) {
      if (module.role != Role::Nested) {
        visit(module, {});
      }
    }
    for (Specification& specification : program_.specifications) {
      visit(specification);
    }
  }

 private:
  NameSet names_in(Term term, std::span<const Term> names) const {
    NameSet found;
    for (const Term variable : variables_in(terms_, term)) {
      found.insert(names[terms_.index(variable)]);
    }
    found.erase(known::none);
    return found;
  }

  /// One of the names that a rule can bind in a proof of the query, or no_term.
  Term captured(Term query, const NameSet& names) const {
    std::vector<Term> pending =
        names.empty() ? std::vector<Term>() : binders_of(program_.names, query);
    for (NameSet seen; !pending.empty();) {
      const auto clauses = clauses_.find(terms_.name(pending.back()));
      pending.pop_back();
      if (clauses == clauses_.end() || !seen.insert(clauses->first).second) {
        continue;
      }
      for (const NamedClause& clause : clauses->second) {
        const auto found =
            std::ranges::find_if(clause.bound, [&](Term name) { return names.contains(name); });
        if (found != clause.bound.end()) {
          return *found;
        }
        append_all(pending, binders_of(program_.names, clause.body));
      }
    }
    return no_term;
  }

  /// Returns the names that the module's rules use.
  NameSet visit(const Module& module, const NameSet& outer) {
    NameSet all;
    for (const std::size_t index : module.rules) {
      ActionRule& rule = program_.rules[index];
      NameSet safe = names_in(rule.condition, rule.names);
      safe.insert(outer.begin(), outer.end());
      NameSet used = names_in(rule.kept, rule.names);
      if (rule.actions.front().kind == Action::Kind::Nested) {
        used.merge(visit(program_.modules[rule.actions.front().module], safe));
      }
      all.insert(used.begin(), used.end());
      std::erase_if(used, [&](Term name) { return safe.contains(name); });
      if (rule.kind != ActionRule::Kind::ListAll) {
        rule.captured = captured(rule.condition, used);
      }
    }
    return all;
  }

  void visit(Specification& specification) const {
    const Term precondition = specification.precondition;
    const NameSet safe = names_in(precondition, specification.names);
    const NameSet given = names_in(specification.head, specification.names);
    for (const Term side : sides_of(terms_, precondition)) {
      NameSet used =
          names_in(terms_.tuple({specification.head, specification.changes}), specification.names);
      // In a conjunction, MCAPL also keeps apart from the variables that have a value.
      std::erase_if(used, [&](Term name) {
        return safe.contains(name) ||
               (terms_.name(side) == known::conjunction && given.contains(name));
      });
      if (specification.captured == no_term) {
        specification.captured = captured(side, used);
      }
    }
  }

  Program& program_;
  Terms& terms_;
  const std::map<Term, std::vector<NamedClause>>& clauses_;
};

}  // namespace

void find_captures(UnlinkedProgram& unlinked) {
  CaptureFinder(unlinked).find();
}

}  // namespace doxa::bdi::goal
