#pragma once

// AgentSpeak programs can inspect and exchange their own parts, so all of those are terms:
//
//   $plan(Label, Trigger, Context, Body, Site)    a body is a list of deeds
//   $deed(Operator, Operand, Site)                a site is (file, line, column)
//   $event(Sign, Literal)                         a sign is one of + - +! -! +? -?
//   $rule(Head, Body)

#include <functional>
#include <string>
#include <vector>

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi::agentspeak {

inline constexpr const char* built_in_file = "(built in)";

/// Makes and takes apart such terms. A term of the wrong shape has the parts known::none.
class Forms {
 public:
  explicit Forms(Terms& table) : terms(table) {}

  Term make(std::string_view functor, std::initializer_list<Term> parts = {}) const {
    return terms.make(terms.atom(functor), parts);
  }
  /// Empty unless the term is an atom or a structure.
  std::string_view name(Term term) const;
  bool is(Term term, std::string_view functor, std::size_t arity) const {
    return terms.arguments(term).size() == arity && name(term) == functor;
  }
  Term part(Term term, std::size_t index) const {
    return index < terms.arguments(term).size() ? terms.argument(term, index) : known::none;
  }
  std::vector<Term> parts(Term term) const {
    return {terms.arguments(term).begin(), terms.arguments(term).end()};
  }
  bool is_list(Term term) const { return term == known::nil || terms.is_cons(term); }
  bool is_string(Term term) const { return terms.kind(term) == TermKind::String; }
  bool is_literal(Term term) const;
  /// The elements of a list, or else the term itself.
  std::vector<Term> one_or_many(Term term) const {
    return is_list(term) ? terms.elements(term) : std::vector{term};
  }

  Term event(std::string_view sign, Term literal) const {
    return make("$event", {make(sign), literal});
  }
  std::string_view sign(Term trigger) const { return name(part(trigger, 0)); }
  bool is_built_in(Term plan) const {
    return part(part(plan, 4), 0) == terms.string(built_in_file);
  }
  /// The deed that a formula is when it stands in a body: an action, or a constraint.
  Term plain_deed(Term formula, Term site) const;

  /// The literal with exactly these annotations, sorted and without repeats.
  Term with_annotations(Term literal, std::vector<Term> annotations) const;
  std::vector<Term> annotations(Term literal) const;
  Term bare(Term literal) const;
  Term annotate(Term literal, std::vector<Term> more) const;
  bool has_annotation(Term literal, std::string_view functor) const;
  /// Gives a literal, or each literal of a list, this source, annotated with those that it had.
  /// With no_term, it only takes those away.
  Term from_source(Term term, Term source) const;
  /// Orders literals by name, arity and negation.
  int compare_predicates(Term left, Term right) const;

  /// Replaces subterms from the top down. `change` returns no_term to look inside.
  Term rewrite(Term term, const std::function<Term(Term)>& change) const;
  /// Adds `offset` to the number of each variable.
  Term shift(Term term, Word offset) const;
  /// A tuple of the variables, each once.
  Term variables_in(Term term) const;
  /// As Jason would print it.
  std::string text(Term term) const;
  /// The same, except that a string loses its quotes.
  std::string plain_text(Term term) const {
    return is_string(term) ? std::string(terms.characters(term)) : text(term);
  }

  Terms& terms;

 private:
  std::string joined(const std::vector<Term>& all, std::string_view separator) const;
  std::string special_text(Term term) const;
};

}  // namespace doxa::bdi::agentspeak
