#pragma once

#include <vector>

#include "doxa/lang/bdi/goal/mental_state.hpp"

namespace doxa::bdi::goal {

/// Answers queries about one state of a mind, with MCAPL's comparisons.
class Queries final : public Extensions {
 public:
  Queries(const Program& program, const Context& context, const Mind& mind)
      : names_(program.names),
        terms_(context.terms),
        allowance_(context.bounds.query_steps),
        mind_(mind),
        rules_(program.knowledge.after(terms_, program.modules, mind.entered)) {}

  const Names& names() const { return names_; }
  std::uint64_t allowance() const { return allowance_; }
  const Rules& rules() const { return rules_; }
  /// `base` is as in Names::within.
  std::span<const Term> facts(Term base) const;
  /// It must not outlive this.
  Solver solver(Term base) { return {terms_, {facts(base), &rules_, this}, allowance_}; }
  Solver solver() { return solver(names_.belief); }

  bool defines(Term name) const override;
  std::vector<Term> solutions(Term test) override;

 private:
  bool compares(Term relation, Term left, Term right) const;

  const Names& names_;
  Terms& terms_;
  std::uint64_t allowance_;
  Mind mind_;
  const Rules& rules_;
};

/// The sides of a disjunction, or else the query itself. A random order shuffles the solutions of
/// each side, but does not mix the sides.
std::vector<Term> sides_of(const Terms& terms, Term query);
/// The literals and comparisons of a query that are outside every negation.
std::vector<Term> binders_of(const Names& names, Term query);
/// Throws a Fault, unless the name of the variable is no_term.
void refuse_capture(const Terms& terms, Term name);
/// Unifies from left to right, and keeps the bindings that it has made if it meets a clash.
void unify_until_clash(Bindings& bindings, Ref left, Ref right);
/// Makes a real comparison of each Names::binds that has no variables left before the query starts.
Term with_strict_bindings(const Names& names, Term query);

}  // namespace doxa::bdi::goal
