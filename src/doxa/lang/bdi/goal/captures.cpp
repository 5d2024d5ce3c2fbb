// MCAPL renames a Prolog rule's variables apart only from those that the condition mentions or that
// have a value. So any other variable can get the value of a namesake in that rule. Whether it does
// depends on the earlier attempts of the search. doxa does not follow that, and has a fault.

#include <algorithm>

#include "doxa/lang/bdi/goal/queries.hpp"
#include "doxa/lang/bdi/goal/reach.hpp"

namespace doxa::bdi::goal {
namespace {

using NameSet = std::set<Term>;

/// What MCAPL's own rules for these predicates call their variables.
constexpr std::pair<std::string_view, std::string_view> library_variables[] = {
    {"member", "El"}, {"member", "H"},      {"member", "T"},  {"nonvar", "T"},
    {"length", "L"},  {"length", "Length"}, {"length", "N1"}, {"nth0", "H"},
    {"nth0", "N"},    {"nth0", "M"},        {"nth0", "Tail"}, {"nth0", "Elem"}};

class CaptureFinder {
 public:
  explicit CaptureFinder(UnlinkedProgram& unlinked)
      : unlinked_(unlinked),
        program_(unlinked.program),
        terms_(program_.names.terms),
        clauses_(unlinked.clauses) {}

  void find() {
    for (const auto& [predicate, variable] : library_variables) {
      clauses_[terms_.atom(predicate)].push_back(
          {.names = {terms_.atom(variable)}, .bound = {terms_.atom(variable)}});
    }
    auto names = unlinked_.clause_names.begin();
    for (Module& module : program_.modules) {
      for (Rule& clause : module.clauses) {
        const bool head_is_bound = !unlinked_.asked_with_unnamed.contains(terms_.name(clause.head));
        clause.body = guarded(clause.body, *names,
                              head_is_bound ? names_in(terms_, clause.head, *names) : NameSet());
        ++names;
      }
      if (module.role != Role::Nested) {
        visit(module, {});
      }
    }
    for (Specification& specification : program_.specifications) {
      visit(specification);
    }
  }

 private:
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

  /// A clause's body, with a fault after each literal that may bind a variable of a later one.
  Term guarded(Term body, std::span<const Term> names, NameSet safe) const {
    const Term connective = terms_.name(body);
    const std::span<const Term> parts = terms_.arguments(body);
    if (terms_.is_ground(body) || connective > known::negation) {
      return body;
    }
    std::vector<Term> result;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      result.push_back(guarded(parts[i], names, safe));
      if (connective != known::conjunction || terms_.name(parts[i]) == known::negation) {
        continue;
      }
      safe.merge(names_in(terms_, parts[i], names));
      if (!clauses_.contains(terms_.name(parts[i]))) {
        continue;
      }
      NameSet later = names_in(terms_, terms_.tuple(parts.subspan(i + 1)), names);
      std::erase_if(later, [&](Term name) { return safe.contains(name); });
      if (const Term name = captured(parts[i], later); name != no_term) {
        result.push_back(terms_.make(program_.names.captured, {name}));
      }
    }
    return terms_.make(connective, result);
  }

  /// Returns the names that the module's rules use.
  NameSet visit(const Module& module, const NameSet& outer) {
    NameSet all;
    for (const std::size_t index : module.rules) {
      ActionRule& rule = program_.rules[index];
      NameSet safe = names_in(terms_, rule.condition, rule.names);
      safe.insert(outer.begin(), outer.end());
      NameSet used = names_in(terms_, rule.kept, rule.names);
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

  /// Where a precondition asks for one literal by itself, MCAPL gives the value of each variable to
  /// its namesake in the rule. That does no harm if the head gives it back.
  Term handed_over(Term literal, std::span<const Term> names, const NameSet& with_value) const {
    const auto clauses = clauses_.find(terms_.name(literal));
    if (clauses == clauses_.end()) {
      return no_term;
    }
    const auto name_of = [&](Term term, std::span<const Term> all) {
      return terms_.is_variable(term) ? all[terms_.index(term)] : no_term;
    };
    for (const NamedClause& clause : clauses->second) {
      NameSet at_risk = with_value;
      const std::span<const Term> asked = terms_.arguments(literal);
      const std::span<const Term> given = terms_.arguments(clause.head);
      for (std::size_t i = 0; i < std::min(asked.size(), given.size()); ++i) {
        if (name_of(asked[i], names) == name_of(given[i], clause.names)) {
          at_risk.erase(name_of(asked[i], names));
        }
      }
      const auto found =
          std::ranges::find_if(clause.names, [&](Term name) { return at_risk.contains(name); });
      if (found != clause.names.end()) {
        return *found;
      }
    }
    return no_term;
  }

  void visit(Specification& specification) const {
    const std::span<const Term> names = specification.names;
    const auto note = [&](Term name) {
      specification.captured = name == no_term ? specification.captured : name;
    };
    const auto note_alone = [&](Term query, Term with_value) {
      for (const Term literal : binders_of(program_.names, query)) {
        note(handed_over(literal, names, names_in(terms_, with_value, names)));
      }
    };
    const Term precondition = specification.precondition;
    const NameSet safe = names_in(terms_, terms_.tuple({specification.head, precondition}), names);
    NameSet used = names_in(terms_, specification.changes, names);
    std::erase_if(used, [&](Term name) { return safe.contains(name); });
    note(captured(precondition, used));
    for (const Term side : sides_of(terms_, precondition)) {
      if (terms_.name(side) != known::conjunction) {
        note_alone(side, specification.head);
      }
    }
    // So it does for both parts of forall(A, B), which is not((A, not(B))).
    if (terms_.is(precondition, known::negation, 1)) {
      const Term inner = terms_.argument(precondition, 0);
      if (terms_.is(inner, known::conjunction, 2) &&
          terms_.is(terms_.argument(inner, 1), known::negation, 1)) {
        const Term range = terms_.argument(inner, 0);
        note_alone(range, specification.head);
        note_alone(terms_.argument(terms_.argument(inner, 1), 0),
                   terms_.tuple({specification.head, range}));
      }
    }
  }

  const UnlinkedProgram& unlinked_;
  Program& program_;
  Terms& terms_;
  std::map<Term, std::vector<NamedClause>>& clauses_;
};

}  // namespace

void find_captures(UnlinkedProgram& unlinked) {
  CaptureFinder(unlinked).find();
}

}  // namespace doxa::bdi::goal
