#include "doxa/lang/bdi/goal/queries.hpp"

#include <fmt/core.h>

#include "doxa/lang/bdi/terms/arithmetic.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

/// MCAPL computes with 0 in place of whatever is no number, an unbound variable included.
Term as_number(Terms& terms, Term term) {
  if (terms.kind(term) == TermKind::Arithmetic) {
    term = calculate(terms, terms.name(term), transformed(terms.arguments(term), [&](Term operand) {
                       return as_number(terms, operand);
                     }));
  }
  return terms.is_number(term) ? term : terms.number(0);
}

Term evaluated(Terms& terms, Term term) {
  return terms.kind(term) == TermKind::Arithmetic && terms.is_ground(term) ? as_number(terms, term)
                                                                           : term;
}

void check_nonvar(const Terms& terms, Term argument, bool has_namesake) {
  if (has_namesake) {
    throw Fault::error("doxa cannot follow how MCAPL's nonvar tests T in place of its argument", {},
                       "give the variable T another name");
  }
  if (terms.is_variable(argument)) {
    throw Fault::error(
        "MCAPL's nonvar may succeed without a value, once member or another nonvar has succeeded",
        {}, "ask nonvar in a condition of its own");
  }
}

void check_tie(const Terms& terms, Term variable, Term other_side) {
  if (terms.is_variable(variable) && terms.is_ground(other_side)) {
    throw Fault::error(
        "in MCAPL an equation may not bind a variable that has been unified with another", {},
        "compute a new variable and pass it on: Z is X + 1, member(Y, [Z])");
  }
}

}  // namespace

std::span<const Term> Queries::facts(Term base) const {
  if (base == names_.percept || base == names_.received) {
    return terms_.arguments(base == names_.percept ? mind_.percepts : mind_.messages);
  }
  return terms_.arguments(base == names_.goal ? mind_.goals : mind_.beliefs);
}

bool Queries::defines(Term name) const {
  return name == names_.within || name == names_.equals || name == names_.less ||
         name == names_.binds || name == names_.captured || name == names_.doubted ||
         name == names_.reused || name == names_.tied;
}

bool Queries::compares(Term relation, Term left, Term right) const {
  const int order =
      terms_.is_number(left) || terms_.kind(left) == TermKind::Arithmetic
          ? three_way(terms_.value(as_number(terms_, left)), terms_.value(as_number(terms_, right)))
          : three_way(text_of(terms_, left), text_of(terms_, right));
  return relation == names_.less ? order < 0 : order == 0;
}

std::vector<Term> Queries::solutions(Term test) {
  const Term name = terms_.name(test);
  if (terms_.is(test, names_.captured, 1)) {
    refuse_capture(terms_, terms_.argument(test, 0));
  }
  if (terms_.is(test, names_.reused, 1)) {
    throw Fault::error(
        fmt::format("doxa cannot follow how MCAPL keeps the value of the _ in a fact about {}",
                    text_of(terms_, terms_.argument(test, 0))),
        {}, "make the fact a rule, with a body such as 0 < 1");
  }
  if (terms_.arguments(test).size() != 2) {
    return {};
  }
  if (name == names_.within) {
    return solver(terms_.argument(test, 0)).all(test, terms_.argument(test, 1));
  }
  if (name == names_.doubted) {
    check_nonvar(terms_, terms_.argument(test, 0), terms_.argument(test, 1) == known::yes);
    return {test};
  }
  if (name == names_.tied) {
    check_tie(terms_, terms_.argument(test, 0), terms_.argument(test, 1));
    return {test};
  }
  const Term left = evaluated(terms_, terms_.argument(test, 0));
  const Term right = evaluated(terms_, terms_.argument(test, 1));
  if (name != names_.binds) {
    if (!terms_.is_ground(left) && !terms_.is_ground(right)) {
      return {};
    }
    if (name == names_.less || (terms_.is_ground(left) && terms_.is_ground(right))) {
      return compares(name, left, right) ? std::vector{test} : std::vector<Term>();
    }
  }
  // MCAPL does not look at whether this succeeds.
  Bindings bindings(terms_);
  const Ref whole = bindings.fresh(test);
  unify_until_clash(bindings, {left, whole.base}, {right, whole.base});
  return {bindings.resolve(whole)};
}

std::vector<Term> sides_of(const Terms& terms, Term query) {
  if (terms.name(query) != known::disjunction) {
    return {query};
  }
  std::vector<Term> sides;
  for (const Term side : terms.arguments(query)) {
    append_all(sides, sides_of(terms, side));
  }
  return sides;
}

std::vector<Term> binders_of(const Names& names, Term query) {
  const Term name = names.terms.name(query);
  std::vector<Term> found;
  if (name == known::conjunction || name == known::disjunction) {
    for (const Term part : names.terms.arguments(query)) {
      append_all(found, binders_of(names, part));
    }
  } else if (name != known::negation) {
    found.push_back(name == names.within ? names.terms.argument(query, 1) : query);
  }
  return found;
}

void refuse_capture(const Terms& terms, Term name) {
  if (name != no_term) {
    throw Fault::error(
        fmt::format("doxa cannot follow how MCAPL mixes up {} with its namesake in a Prolog rule",
                    text_of(terms, name)),
        {}, "rename one of the two");
  }
}

void unify_until_clash(Bindings& bindings, Ref left, Ref right) {
  const Terms& terms = bindings.terms();
  // Each turn goes into the argument that clashes.
  while (!bindings.unify(left, right)) {
    left = bindings.follow(left);
    right = bindings.follow(right);
    const std::size_t arity = terms.arguments(left.term).size();
    if (arity == 0 || !terms.is(right.term, terms.name(left.term), arity)) {
      return;
    }
    std::size_t i = 0;
    while (i + 1 < arity &&
           bindings.unify(bindings.argument(left, i), bindings.argument(right, i))) {
      ++i;
    }
    left = bindings.argument(left, i);
    right = bindings.argument(right, i);
  }
}

Term with_strict_bindings(const Names& names, Term query) {
  Terms& terms = names.terms;
  return rewrite(terms, query, [&](Term part) {
    if (terms.is(part, names.binds, 2) && terms.is_ground(part)) {
      return terms.make(known::unifies, terms.arguments(part));
    }
    return terms.name(part) <= known::last_goal ? no_term : part;
  });
}

}  // namespace doxa::bdi::goal
