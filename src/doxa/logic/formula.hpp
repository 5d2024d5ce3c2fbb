#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace doxa {

using AtomId = std::uint32_t;
using AgentId = std::uint32_t;

enum class Op {
  True,
  False,
  Atom,
  Not,
  And,  ///< Any number of operands, as has Or.
  Or,
  Implies,
  Iff,

  // Path operators, read on an infinite run.
  Next,
  Finally,
  Globally,
  Until,
  Release,

  // Over the infinite fair runs from a state: where there is none, All is true and Exists false.
  All,
  Exists,

  // CTL, defined by fixpoints over the steps. EX, EF and EU need no infinite run; EG does.
  // AX = !EX!, AG = !EF!, AF = !EG!, and A(f U g) = !(E(!g U !f & !g) | EG !g).
  EX,
  EF,
  EG,
  EU,
  AX,
  AF,
  AG,
  AU,

  // Knowledge of agents(), by their views of the reachable states. The operand is a state formula.
  Knows,
  EveryoneKnows,
  DistributedKnows,
  CommonKnows,

  /// The second operand holds in every reachable state where the first, "is green", does.
  Obliged,
  /// ATL: agents() can force the operand, which is one Next, Finally, Globally or Until over state
  /// formulas.
  CanForce,

  // First-order quantifiers, which bind the variable label().
  ForEvery,
  ForSome,

  /// The probability of the operand, a path formula; or the expected cost until it is met.
  Measure,
};

/// Whether the operator speaks of all runs, or of some run. AG does, but G does not.
inline bool is_temporal(Op op) {
  return op >= Op::All && op <= Op::AU;
}
inline bool is_universal(Op op) {
  return op == Op::All || (op >= Op::AX && op <= Op::AU);
}
inline bool is_knowledge(Op op) {
  return op >= Op::Knows && op <= Op::CommonKnows;
}
inline bool is_quantifier(Op op) {
  return op == Op::ForEvery || op == Op::ForSome;
}

/// The operator on one run inside a CTL operator: G for AG and EG. Any other is returned as it is.
Op path_operator_of(Op op);

/// What an Op::Measure asks.
struct Measure {
  enum class Quantity { Probability, Cost };
  /// Only is for `P=?`, which asks for the one value of a model that leaves no choice.
  enum class Extremum { Min, Max, Only };
  enum class Relation { Query, Less, AtMost, AtLeast, Greater };

  Quantity quantity = Quantity::Probability;
  Extremum extremum = Extremum::Min;
  Relation relation = Relation::Query;
  std::string threshold;               ///< As written, "0.95" or "1/3", so that it stays exact.
  std::optional<std::uint64_t> steps;  ///< A bound on the operand's temporal operator.

  /// `Pmax>0`.
  static Measure some_chance() {
    return {.extremum = Extremum::Max, .relation = Relation::Greater, .threshold = "0"};
  }

  bool operator==(const Measure&) const = default;
};

/// An immutable formula. Copies share their nodes; equality is structural. Parsers keep the depth
/// within a small multiple of `max_nesting`, so functions over formulas may recurse.
class Formula {
 public:
  Formula();  ///< The constant true.

  static Formula constant(bool value);
  /// `text` is how the atom is written in a formula.
  static Formula atom(AtomId id, std::string text);
  /// Builds exactly what is asked, with no simplification. `label` is the name of the agent, group
  /// or variable, for the operators that have one.
  static Formula make(Op op, std::vector<Formula> operands, std::string label = {},
                      std::vector<AgentId> agents = {});
  static Formula measure(Measure measure, Formula operand);

  Op op() const;
  const std::vector<Formula>& operands() const;
  const Formula& operand(std::size_t index = 0) const { return operands()[index]; }
  AtomId atom_id() const;
  const std::string& label() const;
  const std::vector<AgentId>& agents() const;
  const Measure& measure() const;
  /// The same operator over other operands.
  Formula with_operands(std::vector<Formula> operands) const;

  bool is_propositional() const;  ///< Only atoms and connectives.
  bool is_first_order() const;    ///< Only those, and quantifiers: one state decides it.
  bool is_state_formula() const;  ///< No path operator outside a quantifier.
  bool contains(Op op) const;
  bool contains_knowledge() const;
  std::size_t depth() const;

  std::size_t hash() const;
  bool operator==(const Formula& other) const;

 private:
  struct Node;
  explicit Formula(std::shared_ptr<const Node> node) : node_(std::move(node)) {}
  static Formula finish(Node node);

  std::shared_ptr<const Node> node_;
};

struct FormulaHash {
  std::size_t operator()(const Formula& formula) const { return formula.hash(); }
};

Formula unary(Op op, Formula operand);
Formula binary(Op op, Formula left, Formula right);
/// `left` holds until `right` does, or for ever. It has no operator of its own.
Formula weak_until(const Formula& left, const Formula& right);
/// These three fold constants and double negation.
Formula negation(const Formula& formula);
Formula conjunction(std::vector<Formula> operands);
Formula disjunction(std::vector<Formula> operands);
/// All or Exists, for which a run that stops counts too if it has settled `path` by then.
Formula over_runs_that_may_stop(Op quantifier, Formula path);
bool counts_runs_that_stop(const Formula& quantified);
/// `EG true`: an endless fair run starts here.
const Formula& endless_formula();
/// What a temporal operator says of each run, or of some: `G p` for `AG p`.
Formula path_formula_of(const Formula& temporal);
/// The different ones with this operator, in the order of first mention.
std::vector<Formula> subformulas_of(const Formula& formula, Op op);
/// A path formula is read as a claim about all runs; a state formula is returned as it is.
Formula as_state_formula(const Formula& formula);

}  // namespace doxa
