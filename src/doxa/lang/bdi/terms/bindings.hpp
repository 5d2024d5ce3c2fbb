#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi {

/// One use of a term: its variable n stands for slot `base + n` of the bindings. A clause is thus
/// renamed apart without being copied (Boyer and Moore's structure sharing).
struct Ref {
  Term term = no_term;
  Word base = 0;
};

/// What a unification can meet that not every language treats as the solver does.
enum class Oddity {
  OpenedBody,       ///< A pattern for a list takes a deed from a body, which is kept as a list.
  CyclicTerm,       ///< It fails.
  NegatedVariable,  ///< A variable takes ~X, where X is free.
  AnnotatedAtom,    ///< A variable with annotations takes a rule, or an atom that has none.
  OpenSum,          ///< A clause is called with arithmetic that has a free variable.
  SignedZero,       ///< See hangs_on_sign_of_zero().
};

/// The predicates and functions that a language adds to the solver's own.
class Extensions {
 public:
  virtual ~Extensions() = default;

  /// Whether solutions(), and not the facts and rules, answers goals with this name.
  virtual bool defines(Term /*name*/) const { return false; }
  /// Terms to unify with `goal`, one for each solution, in order. Their variables are their own.
  virtual std::vector<Term> solutions(Term /*goal*/) { return {}; }
  /// Whether this goal, as it is written, is to be replaced by its expansion().
  virtual bool expands(Term /*goal*/) const { return false; }
  /// A goal that shares the variables of `goal`.
  virtual Term expansion(Term /*goal*/) { return known::fail; }
  /// The facts and clauses to try, in order, for a literal whose name or namespace is a variable.
  /// By default, all as they come.
  virtual std::optional<std::vector<Term>> candidates(Term /*literal*/,
                                                      std::span<const Term> /*facts*/) {
    return std::nullopt;
  }
  virtual void meet(Oddity /*oddity*/) {}
  /// The ground value of an Arithmetic term that calculate() could not work out, if it has one yet.
  virtual std::optional<Term> evaluate(Term /*expression*/) { return std::nullopt; }
  /// Whether `identical`, `less` or the like holds, if the language compares terms in its own way.
  virtual std::optional<bool> relate(Term /*relation*/, Term /*left*/, Term /*right*/) {
    return std::nullopt;
  }
};

inline constexpr std::uint64_t default_query_steps = 10'000'000;

class Resolver;

/// Variable bindings that can be undone. All work on them is counted, and throws a Fault once it
/// passes the allowance.
class Bindings {
 public:
  struct Mark {
    std::size_t slots = 0;
    std::size_t trail = 0;
  };

  explicit Bindings(Terms& terms, Extensions* extensions = nullptr,
                    std::uint64_t allowance = default_query_steps)
      : terms_(terms), extensions_(extensions), allowance_(allowance) {}

  /// The base of `count` new, unbound variables.
  Word allocate(Word count);
  Ref fresh(Term term) { return {term, allocate(terms_.variables(term))}; }
  Ref argument(Ref ref, std::size_t index) const {
    return {terms_.argument(ref.term, index), ref.base};
  }

  Mark mark() const { return {slots_.size(), trail_.size()}; }
  /// Forgets the variables and bindings made since `mark`.
  void undo(const Mark& mark);

  /// Follows bindings to a term that is not a bound variable, and evaluates it if it is arithmetic.
  Ref follow(Ref ref);
  /// The same, and then looks inside annotations and a namespace.
  Ref follow_to_core(Ref ref);
  /// Whether an argument of the literal is, or is written with, arithmetic on a free variable.
  bool has_open_sum(Ref literal);
  /// With an occurs check. A failure binds nothing. As in Jason, the annotations on the left must
  /// be among those on the right, and a variable takes only literals of its own namespace.
  bool unify(Ref left, Ref right) { return unify(left, right, no_slot); }
  /// The same, and faster, if `clause` is the latest result of fresh() and none of it is bound yet.
  bool unify_with_fresh(Ref goal, Ref clause) { return unify(goal, clause, clause.base); }
  /// The term `name(first, second)`.
  Ref combined(Term name, Ref first, Ref second);
  /// The term under the bindings, with its unbound variables numbered from 0.
  Term resolve(Ref ref);

  void spend() {
    if (++spent_ > allowance_) {
      give_up();
    }
  }
  void renew_allowance() { spent_ = 0; }
  std::uint64_t allowance() const { return allowance_; }
  Terms& terms() const { return terms_; }
  Extensions* extensions() const { return extensions_; }

 private:
  friend class Resolver;
  static constexpr Word no_slot = ~Word{0};

  /// A literal taken apart. A variable in it can bring further lists of annotations.
  struct Layers {
    Ref space{known::default_space};
    Ref core;
    std::vector<Ref> annotations;
  };

  struct Annotation {
    Ref ref;
    Term value = no_term;  ///< As it was when the matching began.
  };
  struct Annotations {
    std::vector<Annotation> items;  ///< Sorted.
    Ref tail;                       ///< A free variable, if there is one.
  };

  static void check_depth(Word depth);
  [[noreturn]] void give_up() const;
  Word slot_of(Ref variable) const { return variable.base + terms_.index(variable.term); }
  Ref dereference(Ref ref);
  bool unify(Ref left, Ref right, Word fresh_from);
  bool takes_deed(Ref head, Term list);
  bool unify_pair(Ref left, Ref right, Word& fresh_from);
  bool unify_without_undo(Ref left, Ref right, Word fresh_from = no_slot);
  bool bind(Ref variable, Ref value, Word& fresh_from);
  bool occurs(Word slot, Ref ref);

  // annotations.cpp
  Layers layers_of(Ref literal);
  bool unify_literals(Ref left, Ref right);
  bool unify_layers(const Layers& wanted, const Layers& offered);
  bool unify_annotations(const Layers& left, const Layers& right);
  Annotations annotations_of(const Layers& layers, Resolver& resolver);
  Ref list_of(std::span<const Annotation> items, Ref tail);

  Terms& terms_;
  Extensions* extensions_;
  std::uint64_t allowance_;
  std::uint64_t spent_ = 0;
  Word annotation_depth_ = 0;
  std::vector<Ref> slots_;
  std::vector<Word> trail_;
  std::vector<std::pair<Ref, Ref>> pairs_;
  std::vector<Ref> unsearched_;
};

/// Resolves several terms with one numbering of their unbound variables. A list is numbered from
/// its end, so that a change to the top of a stack leaves the terms below it as they are.
class Resolver {
 public:
  explicit Resolver(Bindings& bindings) : bindings_(bindings), terms_(bindings.terms()) {}
  Term operator()(Ref ref) { return resolve(ref, 0); }
  /// A use of `term` in which the variables that this has numbered are those that they stand for.
  /// Any others are new.
  Ref linked(Term term);

 private:
  Term resolve(Ref ref, Word depth);
  Term resolve_list(Ref list, Word depth);
  /// `original` with other arguments. Most terms come out unchanged, and need no look-up.
  Term rebuild(Term original, std::span<const Term> arguments);
  Term rename(Word slot);

  Bindings& bindings_;
  Terms& terms_;
  std::vector<std::pair<Word, Term>> renamed_;  ///< Sorted by slot.
  std::vector<Term> parts_;  ///< The arguments of the structures that are being resolved.
};

/// Renumbers the variables from 0, so that terms that differ only in them become equal.
Term normalise(Terms& terms, Term term);
/// Whether two terms unify, when they share no variable.
bool unifiable(Terms& terms, Term left, Term right);
/// `whole` after `part`, which shares its variables, is unified with `instance`, which does not.
std::optional<Term> specialise(Terms& terms, Term whole, Term part, Term instance);

}  // namespace doxa::bdi
