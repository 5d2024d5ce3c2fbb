#pragma once

#include "doxa/lang/ispl/fraction.hpp"
#include "doxa/lang/ispl/guard.hpp"
#include "doxa/lang/ispl/symbols.hpp"

namespace doxa::ispl {

/// Where a term stands, which decides what it may read.
enum class Place {
  Protocol,  ///< And RedStates.
  EvolutionGuard,
  RightSide,
  Evaluation,
  InitStates,
  Formula,  ///< A comparison in doxa's own syntax.
};

struct CheckedUpdate {
  Assignment assignment;
  Expr is_whole = Expressions::yes;
  Location location;
};

/// Checks terms by ISPL's static rules and turns them into expressions. Throws InputError.
class TermChecker {
 public:
  /// `self` is the agent whose section it is, for the places inside an agent.
  TermChecker(const Symbols& symbols, System& system, Place place, AgentId self = environment)
      : symbols_(symbols), system_(system), place_(place), self_(self) {}

  Guard guard(const Term& term);
  /// For a place that cannot test actions.
  Expr condition(const Term& term) { return guard(term).otherwise; }
  CheckedUpdate update(const Update& update);

 private:
  /// One side of a comparison or of an assignment.
  struct Side {
    const Term* term = nullptr;
    /// Nothing for a bare name that is no variable, and so may be a value of the other side.
    std::optional<Declaration::Kind> kind;
    std::optional<VariableId> variable;  ///< If it is a lone variable.
    Fraction value;
  };

  bool is_inside_agent() const { return place_ <= Place::RightSide; }
  Guard action_test(const Term& term);
  Expr comparison(const Term& term);
  Expr compare_numbers(const Token& relation, const Side& left, const Side& right);
  Expr compare_enumerations(const Term& term, const Side& left, const Side& right);
  Side side(const Term& term);
  std::optional<VariableId> variable(const Term& term) const;
  void check_readable(const Term& term, AgentId owner, VariableId id) const;
  Fraction typed(const Side& found, Declaration::Kind wanted) const;
  Fraction arithmetic(const Term& term);
  Expr bits(const Term& term);
  void check_literal(const Side& literal, const Side& other) const;
  Expr named_value(const Side& name, VariableId enumeration);
  std::optional<Expr> renumbered(VariableId from, VariableId to);
  [[noreturn]] void fail_unknown(const Term& name) const;

  const Symbols& symbols_;
  System& system_;
  Expressions& graph_ = system_.expressions;
  FractionBuilder fractions_{graph_};
  Place place_;
  AgentId self_;
};

}  // namespace doxa::ispl
