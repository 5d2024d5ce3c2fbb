#include "doxa/lang/bdi/agentspeak/forms.hpp"

#include <algorithm>
#include <array>

namespace doxa::bdi::agentspeak {

std::string_view Forms::name(Term term) const {
  return terms.kind(term) >= TermKind::Atom ? terms.characters(terms.name(term))
                                            : std::string_view();
}

std::size_t Forms::natural(Term term) const {
  const bool fits = terms.is_number(term) && terms.value(term) >= 0 && terms.value(term) < 1e9;
  return fits ? static_cast<std::size_t>(terms.value(term)) : 0;
}

Term Forms::positive(Term literal) const {
  const Term core = terms.core(literal);
  return terms.is(core, known::negated, 1) ? part(core, 0) : core;
}

bool Forms::is_literal(Term term) const {
  return is_plain_literal(terms, positive(term)) && !name(positive(term)).starts_with('$');
}

Term Forms::plain_deed(Term formula, Term site) const {
  const std::string_view functor = name(formula);
  if (is_internal(formula)) {
    return deed("internal", formula, site);
  }
  if (terms.is_variable(terms.core(formula))) {
    return deed("variable", formula, site);
  }
  const Term symbol = terms.name(formula);
  const bool relates = (symbol >= known::unifies && symbol <= known::at_least) || functor == "=..";
  return deed(relates ? "test" : "action", formula, site);
}

Plan Forms::plan(Term packed) const {
  return {part(packed, 0), part(packed, 1), part(packed, 2), part(packed, 3),
          part(packed, 4), part(packed, 5), part(packed, 6)};
}

Term Forms::pack(const Plan& plan) const {
  return make("$plan", {plan.label, plan.trigger, plan.context, plan.body, plan.site, plan.extras,
                        plan.names});
}

Term Forms::name_in(const Plan& plan, Term variable) const {
  for (const Term entry : terms.elements(plan.names)) {
    if (part(entry, 1) == variable) {
      return part(entry, 0);
    }
  }
  return variable;
}

Term Forms::shown_name(const Plan& plan, Term variable) const {
  const Term written = name_in(plan, variable);
  return written == variable ? variable : make("$written", {written});
}

Term Forms::with_annotations(Term literal, std::vector<Term> annotations) const {
  const Term list = terms.list(sorted_set(std::move(annotations)));
  return assemble(terms, known::annotated, std::array{terms.bare(literal), list});
}

Term Forms::annotate(Term literal, std::vector<Term> more) const {
  const std::vector<Term> present = annotations(literal);
  append_all(more, present);
  Term tail = terms.annotations(literal);
  while (terms.is_cons(tail)) {
    tail = part(tail, 1);
  }
  const Term list = terms.list(sorted_set(std::move(more)), tail);
  return assemble(terms, known::annotated, std::array{terms.bare(literal), list});
}

Term Forms::annotation(Term literal, std::string_view functor) const {
  for (const Term each : annotations(literal)) {
    if (name(terms.bare(each)) == functor) {
      return each;
    }
  }
  return no_term;
}

Term Forms::own(Term literal) const {
  return has_annotation(literal, "source") ? annotate(literal, {})
                                           : annotate(literal, {source("self")});
}

Term Forms::from_source(Term term, Term who) const {
  std::vector<Term> all = one_or_many(terms, term);
  for (Term& literal : all) {
    if (is_list(literal)) {
      literal = from_source(literal, who);
    } else if (is_plan(literal)) {
      Plan given = plan(literal);
      given.label = from_source(given.label, who);
      literal = pack(given);
    } else if (is_literal(literal) && literal != make("true") && literal != make("false")) {
      std::vector<Term> kept = annotations(literal);
      const auto sources = std::ranges::stable_partition(
          kept, [&](Term each) { return name(terms.bare(each)) != "source"; });
      const std::vector<Term> earlier(sources.begin(), sources.end());
      kept.erase(sources.begin(), sources.end());
      if (who != no_term) {
        kept.push_back(with_annotations(make("source", {who}), earlier));
      }
      literal = with_annotations(literal, kept);
    }
  }
  return is_list(term) ? terms.list(all) : all.front();
}

Term Forms::in_namespace(Term space, Term literal) const {
  return assemble(terms, known::scoped, std::array{space, literal});
}

bool Forms::takes_formula(Term call) const {
  const std::string_view functor = name(call);
  return functor == ".findall" || functor == ".setof" || functor == ".eval";
}

namespace {

bool is_momentary(const Forms& forms, Term call) {
  return forms.is(call, ".count", 1) || forms.is(call, "math.random", 1) ||
         forms.is(call, "$call", 1) || forms.is(call, "system.time", 1) ||
         forms.is(call, "$div", 2) || forms.is(call, "$java", 1);
}

}  // namespace

bool Forms::is_java_action(Term term) const {
  const std::string_view functor = name(term);
  return functor.find('.') != std::string_view::npos && functor[0] >= 'a' && functor[0] <= 'z' &&
         terms.kind(term) != TermKind::Arithmetic && !is_momentary(*this, term);
}

Term Forms::deferred(Term term) const {
  return rewrite(terms, term, [&](Term each) {
    const auto hidden = [&](Term inner) { return deferred(inner); };
    return is_momentary(*this, each)
               ? terms.make(terms.name(each), transformed(parts(each), hidden))
               : no_term;
  });
}

bool Forms::has_deferred(Term term) const {
  return !subterms_if(terms, term, [&](Term each) {
            return terms.kind(each) == TermKind::Structure && is_momentary(*this, each);
          }).empty();
}

Term Forms::activated(Term term) const {
  return rewrite(terms, term, [&](Term each) {
    if (!is_momentary(*this, each)) {
      return takes_formula(each) ? each : no_term;
    }
    const auto inner = transformed(parts(each), [&](Term one) { return activated(one); });
    return terms.make(terms.name(each), inner, TermKind::Arithmetic);
  });
}

}  // namespace doxa::bdi::agentspeak
