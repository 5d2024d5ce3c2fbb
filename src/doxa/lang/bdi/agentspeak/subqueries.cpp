// Answers the formula inside `not`, .findall and the like. Jason hands it the caller's own
// bindings, which `=` and most internal actions change in place. So what they bind stays bound,
// even if the formula fails, up to the first goal that could have several solutions.

#include "doxa/lang/bdi/agentspeak/subqueries.hpp"

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/agentspeak/tied_beliefs.hpp"

namespace doxa::bdi::agentspeak {
namespace {

class Subquery : Forms {
 public:
  Subquery(Reasoner& reasoner, Solver& solver, Word base, Word variables, Term pattern,
           std::size_t limit)
      : Forms(reasoner.terms),
        reasoner_(reasoner),
        solver_(solver),
        base_(base),
        variables_(variables),
        next_variable_(variables),
        pattern_(pattern),
        limit_(limit) {}

  /// Proves the goals, the last first. Returns the values that the variables are to keep, as a
  /// tuple, or no_term if nothing is bound.
  Term prove(std::vector<Term> goals) {
    while (!goals.empty()) {
      const Term goal = goals.back();
      const std::span<const Term> operands = terms.arguments(goal);
      if (terms.name(goal) == known::conjunction) {
        goals.pop_back();
        goals.insert(goals.end(), operands.rbegin(), operands.rend());
      } else if (terms.name(goal) == known::disjunction) {
        const Bindings::Mark before = solver_.bindings().mark();
        goals.back() = operands.front();
        const Term lasting = prove(goals);
        solver_.bindings().undo(before);
        goals.back() = connect(terms, known::disjunction, operands.subspan(1));
        collect(goals);
        return lasting;
      } else if (terms.is(goal, known::negation, 1)) {
        goals.pop_back();
        if (!refutes(operands.front())) {
          return bindings_so_far();
        }
      } else if (!works_in_place(*this, goal, [&](Term each) { return is_free(each); })) {
        break;
      } else if (solver_.solve({goal, base_})) {
        goals.pop_back();
        has_bound_ = true;
      } else {
        return bindings_so_far();
      }
    }
    const Term lasting = bindings_so_far();
    collect(goals);
    return lasting;
  }

  Term all_variables() const {
    return terms.tuple(
        transformed(indices_below<Word>(variables_), [&](Word i) { return terms.variable(i); }));
  }

  std::vector<Term> values;

 private:
  bool is_free(Term term) const {
    return terms.is_variable(solver_.bindings().follow_to_core({term, base_}).term);
  }

  bool refutes(Term formula) {
    Bindings& bindings = solver_.bindings();
    const Bindings::Mark before = bindings.mark();
    Subquery inner(reasoner_, solver_, base_, variables_, known::nil, 1);
    const Term lasting = inner.prove({formula});
    bindings.undo(before);
    if (lasting != no_term) {
      has_bound_ = bindings.unify({all_variables(), base_}, bindings.fresh(lasting));
    }
    return inner.values.empty();
  }

  void collect(std::vector<Term> goals) {
    if (values.size() >= limit_) {
      return;
    }
    std::ranges::reverse(goals);
    const Term rest =
        goals.empty() ? Term{known::succeed} : connect(terms, known::conjunction, goals);
    append_all(values, solve_in_order(reasoner_, solver_, {rest, base_}, limit_ - values.size(),
                                      [&] { return exported(pattern_); }));
  }

  /// The term under the bindings. The caller's variables keep their numbers, and others get new
  /// ones.
  Term exported(Term term) {
    Resolver resolver(solver_.bindings());
    const Term value = resolver({term, base_});
    std::vector<Term> outer(terms.variables(value), no_term);
    for (Word i = 0; i < variables_ && !outer.empty(); ++i) {
      const Ref own = solver_.bindings().follow({terms.variable(i), base_});
      if (const Term inner = terms.is_variable(own.term) ? resolver(own) : no_term;
          inner != no_term && terms.index(inner) < outer.size() &&
          outer[terms.index(inner)] == no_term) {
        outer[terms.index(inner)] = terms.variable(i);
      }
    }
    return rewrite(terms, value, [&](Term each) {
      if (!terms.is_variable(each)) {
        return terms.is_ground(each) ? each : no_term;
      }
      Term& renamed = outer[terms.index(each)];
      renamed = renamed == no_term ? terms.variable(next_variable_++) : renamed;
      return renamed;
    });
  }

  Term bindings_so_far() { return has_bound_ ? exported(all_variables()) : no_term; }

  Reasoner& reasoner_;
  Solver& solver_;
  Word base_;
  Word variables_;
  Word next_variable_;
  Term pattern_;
  std::size_t limit_;
  bool has_bound_ = false;
};

}  // namespace

bool may_leave_bindings(const Forms& forms, Term formula) {
  const Terms& terms = forms.terms;
  const auto is_joined = [&] {
    return terms.name(formula) == known::conjunction || terms.name(formula) == known::disjunction;
  };
  if (terms.is_ground(formula) || (!is_joined() && terms.name(formula) != known::negation)) {
    return false;
  }
  while (is_joined() || terms.name(formula) == known::negation) {
    formula = forms.part(formula, 0);
  }
  return works_in_place(forms, formula, [](Term) { return false; });
}

Answers answer_subquery(Reasoner& reasoner, Solver& solver, Word variables, Term pattern,
                        Term formula, std::size_t limit) {
  Subquery query(reasoner, solver, solver.bindings().allocate(variables), variables, pattern,
                 limit);
  const Term kept = query.prove({formula});
  const bool binds = kept != no_term && kept != query.all_variables();
  return {std::move(query.values),
          binds ? reasoner.terms.make(known::unifies, {query.all_variables(), kept})
                : Term{known::succeed}};
}

}  // namespace doxa::bdi::agentspeak
