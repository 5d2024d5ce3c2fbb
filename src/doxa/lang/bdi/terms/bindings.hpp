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

/// The predicates and functions that a language adds to the solver's own.
class Extensions {
 public:
  virtual ~Extensions() = default;

  /// Whether solutions(), and not the facts and rules, answers goals with this name.
  virtual bool defines(Term /*name*/) const { return false; }
  /// Terms to unify with `goal`, one for each solution, in order. Their variables are their own.
  virtual std::vector<Term> solutions(Term /*goal*/) { return {}; }
  /// The ground value of an Arithmetic term that calculate() could not work out, if it has one yet.
  virtual std::optional<Term> evaluate(Term /*expression*/) { return std::nullopt; }
  /// Whether `identical`, `less` or the like holds, if the language compares terms in its own way.
  virtual std::optional<bool> relate(Term /*relation*/, Term /*left*/, Term /*right*/) {
    return std::nullopt;
  }
};

inline constexpr std::uint64_t default_query_steps = 10'000'000;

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
  /// With an occurs check. A failure binds nothing. As in Jason, the annotations on the left must
  /// be among those on the right; each takes the first that fits.
  bool unify(Ref left, Ref right) { return unify(left, right, no_slot); }
  /// The same, and faster, if `clause` is the latest result of fresh() and none of it is bound yet.
  bool unify_with_fresh(Ref goal, Ref clause) { return unify(goal, clause, clause.base); }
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

  [[noreturn]] void give_up() const;
  Word slot_of(Ref variable) const { return variable.base + terms_.index(variable.term); }
  Ref dereference(Ref ref);
  bool unify(Ref left, Ref right, Word fresh_from);
  bool unify_pair(Ref left, Ref right, Word& fresh_from);
  Layers layers_of(Ref literal);
  Ref without_namespace(const Layers& layers);
  bool unify_literals(Ref left, Ref right);
  bool unify_annotations(Ref wanted, std::span<const Ref> offers, Ref spare);
  bool unify_with_list(Ref variable, std::span<const Ref> elements);
  bool bind(Ref variable, Ref value, Word& fresh_from);
  bool occurs(Word slot, Ref ref);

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
