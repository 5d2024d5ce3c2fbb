#include "doxa/lang/bdi/terms/walk.hpp"

#include <unordered_set>

namespace doxa::bdi {
namespace {

std::vector<Term> search_subterms(const Terms& terms, Term term, bool skips_ground,
                                  const std::function<bool(Term)>& test) {
  std::vector<Term> found;
  std::unordered_set<Term> seen;
  std::vector<Term> pending = {term};
  while (!pending.empty()) {
    const Term next = pending.back();
    pending.pop_back();
    if ((skips_ground && terms.is_ground(next)) || !seen.insert(next).second) {
      continue;
    }
    if (test(next)) {
      found.push_back(next);
    }
    const std::span<const Term> arguments = terms.arguments(next);
    pending.insert(pending.end(), arguments.rbegin(), arguments.rend());
  }
  return found;
}

/// Internal actions and formulas belong to no namespace.
bool can_have_namespace(const Terms& terms, Term term) {
  return terms.is_variable(term) || terms.is(term, known::negated, 1) ||
         (is_plain_literal(terms, term) && !terms.characters(terms.name(term)).starts_with('.'));
}

Term with_more_annotations(Terms& terms, Term literal, Term more) {
  if (more == known::nil || terms.is_number(literal) || terms.kind(literal) == TermKind::String ||
      is_list(terms, literal)) {
    return literal;
  }
  const Term all = terms.list(terms.elements(terms.annotations(literal)), more);
  return terms.make(known::annotated, {terms.bare(literal), all});
}

Term with_namespace(Terms& terms, Term space, Term literal) {
  const Term core = terms.core(literal);
  if (!can_have_namespace(terms, core)) {
    return literal;
  }
  const Term placed =
      space == known::default_space ? core : terms.make(known::scoped, {space, core});
  return with_more_annotations(terms, placed, terms.annotations(literal));
}

}  // namespace

bool is_plain_literal(const Terms& terms, Term term) {
  const TermKind kind = terms.kind(term);
  return (kind == TermKind::Atom || kind == TermKind::Structure) && terms.name(term) > known::yes;
}

bool is_made_up(const Terms& terms, Term term) {
  term = terms.is_cons(term) ? terms.argument(term, 0) : term;
  return terms.is_compound(term) && is_plain_literal(terms, term) &&
         terms.characters(terms.name(term)).starts_with('$');
}

bool is_list(const Terms& terms, Term term) {
  return term == known::nil || terms.is_cons(term);
}

std::vector<Term> one_or_many(const Terms& terms, Term term) {
  return is_list(terms, term) ? terms.elements(term) : std::vector{term};
}

bool could_match(const Terms& terms, Term left, Term right) {
  const auto is_open = [&](Term term) {
    return terms.is_variable(term) || terms.kind(term) == TermKind::Arithmetic ||
           (terms.is_compound(term) && is_plain_literal(terms, term) &&
            terms.characters(terms.name(term)).starts_with('$'));
  };
  for (left = terms.core(left), right = terms.core(right);
       left != right && !is_open(left) && !is_open(right);) {
    const std::span<const Term> lefts = terms.arguments(left);
    const std::span<const Term> rights = terms.arguments(right);
    if (lefts.empty() || !terms.is(right, terms.name(left), lefts.size()) ||
        !std::equal(lefts.begin(), lefts.end() - 1, rights.begin(),
                    [&](Term a, Term b) { return could_match(terms, a, b); })) {
      return false;
    }
    left = terms.core(lefts.back());
    right = terms.core(rights.back());
  }
  return true;
}

Term connect(Terms& terms, Term connective, std::span<const Term> goals) {
  return goals.size() == 1 ? goals.front() : terms.make(connective, goals);
}

std::vector<Term> subterms_if(const Terms& terms, Term term,
                              const std::function<bool(Term)>& test) {
  return search_subterms(terms, term, false, test);
}

std::vector<Term> variables_in(const Terms& terms, Term term) {
  return search_subterms(terms, term, true, [&](Term each) { return terms.is_variable(each); });
}

Term assemble(Terms& terms, Term name, std::span<const Term> arguments) {
  if (name == known::annotated && arguments.size() == 2) {
    return with_more_annotations(terms, arguments[0], arguments[1]);
  }
  if (name == known::scoped && arguments.size() == 2) {
    return with_namespace(terms, arguments[0], arguments[1]);
  }
  if (name == known::negated && arguments.size() == 1 && terms.core(arguments[0]) != arguments[0]) {
    const Term negative = terms.make(known::negated, {terms.core(arguments[0])});
    return with_more_annotations(terms, with_namespace(terms, terms.space(arguments[0]), negative),
                                 terms.annotations(arguments[0]));
  }
  return terms.make(name, arguments);
}

Term rewrite(Terms& terms, Term term, const std::function<Term(Term)>& change) {
  std::vector<Term> heads;
  Term result = change(term);
  for (; result == no_term && terms.is_cons(term); result = change(term)) {
    heads.push_back(rewrite(terms, terms.argument(term, 0), change));
    term = terms.argument(term, 1);
  }
  if (result == no_term) {
    const std::vector<Term> inner = transformed(
        terms.arguments(term), [&](Term argument) { return rewrite(terms, argument, change); });
    result = terms.kind(term) == TermKind::Structure
                 ? assemble(terms, terms.name(term), inner)
                 : terms.make(terms.name(term), inner, terms.kind(term));
  }
  return terms.list(heads, result);
}

Term shift(Terms& terms, Term term, Word offset) {
  return rewrite(terms, term, [&](Term each) {
    if (offset == 0 || terms.is_ground(each)) {
      return each;
    }
    return terms.is_variable(each) ? terms.variable(terms.index(each) + offset) : no_term;
  });
}

}  // namespace doxa::bdi
