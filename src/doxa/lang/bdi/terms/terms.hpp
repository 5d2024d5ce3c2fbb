#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/base/interner.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa::bdi {

/// An interned first-order term: equal terms have equal ids. Ids vary from run to run, so nothing
/// that a user can observe may depend on their order.
using Term = Word;
inline constexpr Term no_term = ~Term{0};

enum class TermKind {
  Variable,  ///< Numbered from 0 within a clause, a fact or an intention. It has no name.
  Number,    ///< A double.
  String,
  Atom,
  Structure,   ///< Lists, tuples, annotated and negated literals too: see `known`.
  Arithmetic,  ///< A structure that is replaced by its value as soon as it has one.
};

/// Atoms that every table holds under these ids. Up to `yes`, no program can spell one.
namespace known {
// NOLINTBEGIN(readability-identifier-naming): these read as constants, not as enumerators.
enum : Term {
  // Goals that the solver itself runs.
  succeed,
  fail,
  cut,
  conjunction,  ///< Of any number of goals, as is disjunction.
  disjunction,
  negation,      ///< As failure.
  if_then_else,  ///< Commits to the condition's first solution.
  find_all,      ///< (template, goal, list)
  member,
  subset,
  is_bound,
  unifies,
  differs,  ///< Does not unify.
  identical,
  not_identical,
  less,  ///< These four use the order of compare_terms().
  at_most,
  greater,
  at_least,
  number_less,  ///< Of two numbers; as in MCAPL, two other ground terms go by their text.
  equate,       ///< Compares two ground terms, or binds a variable to one.

  // Data.
  nil,
  cons,
  tuple,      ///< Of any length. Records and sets are tuples.
  annotated,  ///< (literal, list of annotations)
  scoped,     ///< (namespace, literal), inside any annotations.
  negated,    ///< Strong negation, inside those two.
  clause,     ///< (head, body): a rule that is kept among facts.
  none,
  no,
  yes,

  default_space,  ///< The ordinary atom `default`, the namespace of a literal that names none.
};
// NOLINTEND(readability-identifier-naming)
inline constexpr Term last_goal = equate;
}  // namespace known

/// Is told wherever a result may depend on how an atom is spelt, which ends the symmetry between
/// agents of such names. Threads share it.
class SpellingWatch {
 public:
  virtual ~SpellingWatch() = default;

  /// The term has been ordered, taken apart or made from text.
  virtual void note_spelling(Term /*term*/) const {}
  /// These are in the order of their spelling, and it matters which of one functor comes first.
  virtual void note_order(std::span<const Term> /*items*/) const {}
};

/// The table of all terms of one system. Threads share it. Making a term that is nested too deeply
/// or is too large throws a Fault, so functions may recurse into every argument but a list's tail.
class Terms {
 public:
  static constexpr Word max_depth = 1100;
  static constexpr Word max_size = 1U << 23;
  static constexpr Word max_variables = (1U << 17) - 1;

  Terms();

  Term variable(Word index);
  Term number(double value);
  Term string(std::string_view text) { return textual(TermKind::String, text); }
  Term atom(std::string_view name) { return textual(TermKind::Atom, name); }
  /// `name` is an atom, and is itself the result if there are no arguments.
  Term make(Term name, std::span<const Term> arguments, TermKind kind = TermKind::Structure);
  Term make(Term name, std::initializer_list<Term> arguments) {
    return make(name, std::span(arguments.begin(), arguments.size()));
  }
  Term tuple(std::span<const Term> elements) { return make(known::tuple, elements); }
  Term tuple(std::initializer_list<Term> elements) { return make(known::tuple, elements); }
  Term cons(Term head, Term tail) { return make(known::cons, {head, tail}); }
  Term list(std::span<const Term> elements, Term tail = known::nil);
  static Term boolean(bool value) { return value ? known::yes : known::no; }

  const SpellingWatch& watch() const { return *watch_; }
  /// It must last for as long as terms are used.
  void set_watch(const SpellingWatch& watch) { watch_ = &watch; }

  /// Terms are numbered from 0 as they are made.
  std::size_t count() const { return table_.size(); }

  TermKind kind(Term term) const { return static_cast<TermKind>(table_[term][0] & kind_mask); }
  /// The name of an atom or structure, as an atom. Any other term is its own name.
  Term name(Term term) const { return is_compound(term) ? table_[term][2] : term; }
  std::span<const Term> arguments(Term term) const {
    return is_compound(term) ? table_[term].subspan(3) : std::span<const Term>();
  }
  std::vector<Term> copy_arguments(Term term) const {
    return {arguments(term).begin(), arguments(term).end()};
  }
  Term argument(Term term, std::size_t index) const { return table_[term][3 + index]; }
  /// The characters of an atom or a string.
  std::string_view characters(Term term) const;
  double value(Term number) const;
  Word index(Term variable) const { return variables(variable) - 1; }

  bool is_variable(Term term) const { return kind(term) == TermKind::Variable; }
  bool is_number(Term term) const { return kind(term) == TermKind::Number; }
  bool is_compound(Term term) const { return kind(term) >= TermKind::Structure; }
  bool is(Term term, Term functor, std::size_t arity) const {
    return name(term) == functor && arguments(term).size() == arity;
  }
  bool is_cons(Term term) const { return is(term, known::cons, 2); }
  /// One more than the highest variable in the term.
  Word variables(Term term) const { return table_[term][0] >> variables_shift; }
  bool is_ground(Term term) const { return variables(term) == 0; }
  /// Ground and free of arithmetic: no binding can change it.
  bool is_settled(Term term) const { return is_ground(term) && !has_arithmetic(term); }
  bool has_arithmetic(Term term) const { return (table_[term][0] & arithmetic_bit) != 0; }
  /// Whether it has annotations or a namespace anywhere, with which unequal terms can unify.
  bool has_annotations(Term term) const { return (table_[term][1] & annotation_bit) != 0; }
  /// The symbols in the term when it is written out.
  Word size(Term term) const { return table_[term][1] & ~annotation_bit; }

  /// The literal without its annotations.
  Term bare(Term term) const { return is(term, known::annotated, 2) ? argument(term, 0) : term; }
  Term annotations(Term term) const {
    return is(term, known::annotated, 2) ? argument(term, 1) : known::nil;
  }
  /// The literal without its annotations and its namespace.
  Term core(Term term) const {
    if (!has_annotations(term)) {
      return term;
    }
    return is(bare(term), known::scoped, 2) ? argument(bare(term), 1) : bare(term);
  }
  Term space(Term term) const {
    return is(bare(term), known::scoped, 2) ? argument(bare(term), 0) : Term{known::default_space};
  }
  /// The head of a clause; any other term is its own.
  Term head(Term term) const { return is(term, known::clause, 2) ? argument(term, 0) : term; }
  /// The elements of a list, up to its end or to a tail that is no list.
  std::vector<Term> elements(Term list) const;

 private:
  // A term's first word holds its kind, a flag, its depth and variables(); its second, its size.
  static constexpr Word kind_mask = 7;
  static constexpr Word arithmetic_bit = 8;
  static constexpr unsigned depth_shift = 4;
  static constexpr unsigned variables_shift = 15;
  static constexpr Word annotation_bit = 1U << 31;

  Term textual(TermKind kind, std::string_view text);
  Word depth(Term term) const { return (table_[term][0] >> depth_shift) & 0x7FF; }

  Interner table_;
  SpellingWatch no_watch_;
  const SpellingWatch* watch_ = &no_watch_;
};

}  // namespace doxa::bdi
