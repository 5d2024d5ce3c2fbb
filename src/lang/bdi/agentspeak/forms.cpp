#include "doxa/lang/bdi/agentspeak/forms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {

std::string_view Forms::name(Term term) const {
  return terms.kind(term) >= TermKind::Atom ? terms.characters(terms.name(term))
                                            : std::string_view();
}

bool Forms::is_literal(Term term) const {
  const Term core = bare(term);
  const bool is_named =
      terms.kind(core) == TermKind::Atom || terms.kind(core) == TermKind::Structure;
  return is_named && (terms.name(core) > known::yes || terms.name(core) == known::negated) &&
         !name(core).starts_with('$');
}

Term Forms::plain_deed(Term formula, Term site) const {
  const std::string_view functor = name(bare(formula));
  std::string_view kind = "test";
  if (functor.starts_with('.')) {
    kind = "internal";
  } else if (terms.is_variable(formula)) {
    kind = "variable";
  } else if (is_literal(formula) && functor != "true" && functor != "false" && functor != "=..") {
    kind = "action";
  }
  return make("$deed", {make(kind), formula, site});
}

Term Forms::bare(Term literal) const {
  while (terms.bare(literal) != literal) {
    literal = terms.bare(literal);
  }
  return literal;
}

std::vector<Term> Forms::annotations(Term literal) const {
  std::vector<Term> found;
  for (; terms.bare(literal) != literal; literal = terms.bare(literal)) {
    const std::vector<Term> layer = terms.elements(terms.annotations(literal));
    found.insert(found.end(), layer.begin(), layer.end());
  }
  return found;
}

Term Forms::with_annotations(Term literal, std::vector<Term> annotations) const {
  std::ranges::sort(annotations, [&](Term a, Term b) { return compare_terms(terms, a, b) < 0; });
  annotations.erase(std::unique(annotations.begin(), annotations.end()), annotations.end());
  return annotations.empty()
             ? bare(literal)
             : terms.make(known::annotated, {bare(literal), terms.list(annotations)});
}

Term Forms::annotate(Term literal, std::vector<Term> more) const {
  const std::vector<Term> present = annotations(literal);
  more.insert(more.end(), present.begin(), present.end());
  return with_annotations(literal, std::move(more));
}

bool Forms::has_annotation(Term literal, std::string_view functor) const {
  return std::ranges::any_of(annotations(literal),
                             [&](Term annotation) { return name(bare(annotation)) == functor; });
}

Term Forms::from_source(Term term, Term source) const {
  std::vector<Term> all = one_or_many(term);
  for (Term& literal : all) {
    if (is_literal(literal) && literal != make("true") && literal != make("false")) {
      std::vector<Term> kept = annotations(literal);
      const auto sources = std::ranges::stable_partition(
          kept, [&](Term annotation) { return name(bare(annotation)) != "source"; });
      const std::vector<Term> earlier(sources.begin(), sources.end());
      kept.erase(sources.begin(), sources.end());
      if (source != no_term) {
        kept.push_back(with_annotations(make("source", {source}), earlier));
      }
      literal = with_annotations(literal, kept);
    }
  }
  return is_list(term) ? terms.list(all) : all.front();
}

int Forms::compare_predicates(Term left, Term right) const {
  const auto key = [&](Term literal) {
    const bool negated = terms.is(bare(literal), known::negated, 1);
    const Term core = negated ? part(bare(literal), 0) : bare(literal);
    return std::tuple(name(core), terms.arguments(core).size(), negated);
  };
  return static_cast<int>(key(right) < key(left)) - static_cast<int>(key(left) < key(right));
}

Term Forms::rewrite(Term term, const std::function<Term(Term)>& change) const {
  if (const Term changed = change(term); changed != no_term) {
    return changed;
  }
  std::vector<Term> inner;
  if (terms.is_cons(term)) {
    for (; terms.is_cons(term); term = terms.argument(term, 1)) {
      inner.push_back(rewrite(terms.argument(term, 0), change));
    }
    return terms.list(inner, rewrite(term, change));
  }
  for (const Term argument : terms.arguments(term)) {
    inner.push_back(rewrite(argument, change));
  }
  return terms.make(terms.name(term), inner, terms.kind(term));
}

Term Forms::shift(Term term, Word offset) const {
  return rewrite(term, [&](Term each) {
    if (offset == 0 || terms.is_ground(each)) {
      return each;
    }
    return terms.is_variable(each) ? terms.variable(terms.index(each) + offset) : no_term;
  });
}

Term Forms::variables_in(Term term) const {
  std::vector<Term> found;
  rewrite(term, [&](Term each) {
    if (terms.is_variable(each) && std::ranges::count(found, each) == 0) {
      found.push_back(each);
    }
    return terms.is_ground(each) ? each : no_term;
  });
  return terms.tuple(found);
}

std::string Forms::joined(const std::vector<Term>& all, std::string_view separator) const {
  std::string out;
  for (const Term each : all) {
    out.append(out.empty() ? "" : separator).append(text(each));
  }
  return out;
}

/// Empty for a term that text_of() prints well.
std::string Forms::special_text(Term term) const {
  const auto inner = [&](std::size_t index) { return text(part(term, index)); };
  if (terms.is_cons(term) && is(part(term, 0), "$deed", 3)) {
    return fmt::format("{{ {} }}", joined(terms.elements(term), "; "));
  }
  if (is(term, "$deed", 3)) {
    const std::string_view kind = sign(term);
    if (kind == "if" || kind == "for" || kind == "while") {
      return fmt::format("{} ({}) ...", kind, text(part(part(term, 1), 0)));
    }
    if (kind.starts_with('|')) {
      return joined(parts(part(term, 1)), fmt::format(" {} ", kind));
    }
    return fmt::format("{}{}", kind.size() <= 2 ? kind : "", inner(1));
  }
  if (is(term, "$event", 2)) {
    return inner(0) + inner(1);
  }
  if (is(term, "$rule", 2)) {
    return fmt::format("{} :- {}", inner(0), inner(1));
  }
  if (is(term, "$plan", 5)) {
    return fmt::format("{{ @{} {} : {} <- {} }}", inner(0), inner(1), inner(2),
                       joined(terms.elements(part(term, 3)), "; "));
  }
  switch (terms.name(term)) {
    case known::conjunction:
      return fmt::format("({})", joined(parts(term), " & "));
    case known::disjunction:
      return fmt::format("({})", joined(parts(term), " | "));
    case known::negation:
      return fmt::format("not {}", inner(0));
    case known::find_all:
      return fmt::format(".findall({})", joined(parts(term), ","));
    case known::member:
      return fmt::format(".member({})", joined(parts(term), ","));
    default:
      return {};
  }
}

std::string Forms::text(Term term) const {
  return text_of(terms, rewrite(term, [&](Term each) {
                   const std::string special = special_text(each);
                   return special.empty() ? no_term : terms.atom(special);
                 }));
}

}  // namespace doxa::bdi::agentspeak
