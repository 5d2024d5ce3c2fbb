#pragma once

// AgentSpeak programs can inspect and exchange their own parts, so all of those are terms:
//
//   $plan(Label, Trigger, Context, Body, Site, Extras, Names)   a body is a list of deeds
//   $deed(Operator, Operand, Site)                              a site is (file, line, column,
//   line) $event(Sign, Literal)                                       the signs are + - +! -! +? -?
//   ^! ^?
//
// The extras of a plan are known::none, or (goal condition, list of sub-plans). Its names are a
// list of (name, variable). The last line in a site is Jason's. A rule is a known::clause.
//
// A function written in Java is called as the arithmetic term $java((Class, Arguments, Name)).

#include <cmath>
#include <string>
#include <vector>

#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::agentspeak {

inline constexpr const char* built_in_file = "(built in)";

struct Plan {
  Term label = known::none;
  Term trigger = known::none;
  Term context = known::none;
  Term body = known::nil;
  Term site = known::none;
  Term extras = known::none;
  Term names = known::nil;
};

/// Makes and takes apart such terms. A term of the wrong shape has the parts known::none.
class Forms {
 public:
  explicit Forms(Terms& table) : terms(table) {}

  Term make(std::string_view functor, std::initializer_list<Term> parts = {}) const {
    return terms.make(terms.atom(functor), parts);
  }
  Term count(std::size_t value) const { return terms.number(static_cast<double>(value)); }
  /// Empty unless the term is an atom or a structure.
  std::string_view name(Term term) const;
  bool is(Term term, std::string_view functor, std::size_t arity) const {
    return terms.arguments(term).size() == arity && name(term) == functor;
  }
  Term part(Term term, std::size_t index) const {
    return index < terms.arguments(term).size() ? terms.argument(term, index) : known::none;
  }
  std::vector<Term> parts(Term term) const { return terms.copy_arguments(term); }
  /// 0 unless the term is a number from 0 up to a billion.
  std::size_t natural(Term term) const;

  bool is_list(Term term) const { return bdi::is_list(terms, term); }
  bool is_string(Term term) const { return terms.kind(term) == TermKind::String; }
  bool is_nan(Term term) const { return terms.is_number(term) && std::isnan(terms.value(term)); }
  bool is_atom(Term term) const { return is_literal(term) && !terms.is_compound(term); }
  bool is_literal(Term term) const;
  bool is_rule(Term term) const { return terms.is(term, known::clause, 2); }
  bool is_plan(Term term) const { return is(term, "$plan", 7); }
  bool is_deed(Term term) const { return is(term, "$deed", 3); }
  bool is_event(Term term) const { return is(term, "$event", 2); }
  /// A call of an internal action, whether Jason's or a user's.
  bool is_internal(Term term) const { return name(term).starts_with('.') || is_java_action(term); }
  /// Its name is that of a class, as in my.pkg.act(X).
  bool is_java_action(Term term) const;
  bool is_body(Term term) const { return terms.is_cons(term) && is_deed(part(term, 0)); }

  Term event(std::string_view sign, Term literal) const {
    return make("$event", {make(sign), literal});
  }
  Term deed(std::string_view sign, Term operand, Term site = known::none) const {
    return make("$deed", {make(sign), operand, site});
  }
  /// Of an event or a deed.
  std::string_view sign(Term term) const { return name(part(term, 0)); }
  Term operand(Term term) const { return part(term, 1); }
  /// Whether the event is about a goal, as a meta-event is too.
  bool is_goal(Term trigger) const { return sign(trigger).size() == 2; }
  bool is_new_goal(Term trigger) const { return is_goal(trigger) && sign(trigger)[0] == '+'; }
  /// Of a goal; or a meta-event, which Jason takes for one.
  bool is_failure(Term trigger) const { return is_goal(trigger) && !is_new_goal(trigger); }
  /// The deed that a formula is when it stands in a body: an action, or a constraint.
  Term plain_deed(Term formula, Term site) const;
  Plan plan(Term packed) const;
  Term pack(const Plan& plan) const;
  /// The name of a variable of the plan, as an atom; or the variable, if it has none.
  Term name_in(const Plan& plan, Term variable) const;
  /// The same for printing only, as a term that nothing takes for an atom.
  Term shown_name(const Plan& plan, Term variable) const;
  /// The string by which Jason names the file of a site.
  Term url_of(Term site) const { return terms.string("file:" + plain_text(part(site, 0))); }
  bool is_built_in(const Plan& plan) const {
    return part(plan.site, 0) == terms.string(built_in_file);
  }

  std::vector<Term> annotations(Term literal) const {
    return terms.elements(terms.annotations(literal));
  }
  /// In the order in which Jason keeps them.
  std::vector<Term> arranged_annotations(Term literal) const;
  /// The literal with exactly these annotations, sorted and without repeats.
  Term with_annotations(Term literal, std::vector<Term> annotations) const;
  Term annotate(Term literal, std::vector<Term> more) const;
  /// The first with this name, or no_term.
  Term annotation(Term literal, std::string_view functor) const;
  bool has_annotation(Term literal, std::string_view functor) const {
    return annotation(literal, functor) != no_term;
  }
  Term source(std::string_view who) const { return make("source", {make(who)}); }
  /// Gives the literal the source `self`, unless it has one.
  Term own(Term literal) const;
  /// Gives a literal, or each literal of a list, this source, annotated with those that it had.
  /// With no_term, it only takes those away.
  Term from_source(Term term, Term who) const;
  Term in_namespace(Term space, Term literal) const;
  /// The literal without annotations, namespace and negation.
  Term positive(Term literal) const;

  /// A solver works out a function as soon as it sees one. This hides those whose value depends on
  /// the moment, or that can throw, in code or a formula that is only being passed on.
  Term deferred(Term term) const;
  bool has_deferred(Term term) const;
  /// Undoes that, except in the formulas that are to be passed on further.
  Term activated(Term term) const;
  /// Whether it is a call of an internal action that gets its arguments unevaluated.
  bool takes_formula(Term call) const;

  // term_order.cpp
  /// Jason's order: numbers, strings, lists, literals by name and arguments, and variables last.
  int compare(Term left, Term right) const;
  /// Orders literals and rules by namespace, name, arity and negation.
  int compare_predicates(Term left, Term right) const;
  std::vector<Term> sorted(std::vector<Term> all) const;
  std::vector<Term> sorted_set(std::vector<Term> all) const;

  // printing.cpp
  /// As Jason would print it.
  std::string text(Term term) const;
  /// Whether that text has a variable in it, which Jason would call by its name.
  bool shows_variable(Term term) const;
  /// The text, except that a string loses its quotes.
  std::string plain_text(Term term) const {
    return is_string(term) ? std::string(terms.characters(term)) : text(term);
  }

  Terms& terms;
};

}  // namespace doxa::bdi::agentspeak
