#include "doxa/logic/formula.hpp"

#include <algorithm>
#include <unordered_set>

#include "doxa/base/hash.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa {

struct Formula::Node {
  Op op = Op::True;
  std::vector<Formula> operands;
  AtomId atom = 0;
  std::string label;
  std::vector<AgentId> agents;
  std::optional<Measure> measure;

  std::uint64_t ops_inside = 0;
  std::uint64_t hash = 0;
  std::size_t depth = 1;
  bool state_formula = true;
};

namespace {

constexpr std::uint64_t bit_of(Op op) {
  return std::uint64_t{1} << static_cast<unsigned>(op);
}

constexpr std::uint64_t propositional_ops = bit_of(Op::Next) - 1;
constexpr std::uint64_t path_ops = bit_of(Op::All) - bit_of(Op::Next);

Formula junction(Op op, bool neutral, std::vector<Formula> operands) {
  if (contains(operands, Formula::constant(!neutral))) {
    return Formula::constant(!neutral);
  }
  std::erase(operands, Formula::constant(neutral));
  if (operands.empty()) {
    return Formula::constant(neutral);
  }
  return operands.size() == 1 ? operands.front() : Formula::make(op, std::move(operands));
}

}  // namespace

Formula Formula::finish(Node node) {
  node.ops_inside = bit_of(node.op);
  node.hash = hash_combine(bit_of(node.op), node.atom);
  node.state_formula = (bit_of(node.op) & path_ops) == 0;
  const bool connective = (bit_of(node.op) & propositional_ops) != 0;
  for (const Formula& operand : node.operands) {
    node.ops_inside |= operand.node_->ops_inside;
    node.hash = hash_combine(node.hash, operand.hash());
    node.depth = std::max(node.depth, operand.depth() + 1);
    if (connective && !operand.is_state_formula()) {
      node.state_formula = false;
    }
  }
  for (const AgentId agent : node.agents) {
    node.hash = hash_combine(node.hash, agent);
  }
  return Formula(std::make_shared<const Node>(std::move(node)));
}

Formula::Formula() : Formula(constant(true)) {}

Formula Formula::constant(bool value) {
  static const Formula truth = finish({.op = Op::True});
  static const Formula falsity = finish({.op = Op::False});
  return value ? truth : falsity;
}

Formula Formula::atom(AtomId id, std::string text) {
  return finish({.op = Op::Atom, .atom = id, .label = std::move(text)});
}

Formula Formula::make(Op op, std::vector<Formula> operands, std::string label,
                      std::vector<AgentId> agents) {
  return finish({.op = op,
                 .operands = std::move(operands),
                 .label = std::move(label),
                 .agents = std::move(agents)});
}

Formula Formula::measure(Measure measure, Formula operand) {
  return finish(
      {.op = Op::Measure, .operands = {std::move(operand)}, .measure = std::move(measure)});
}

Op Formula::op() const {
  return node_->op;
}

const std::vector<Formula>& Formula::operands() const {
  return node_->operands;
}

AtomId Formula::atom_id() const {
  return node_->atom;
}

const std::string& Formula::label() const {
  return node_->label;
}

const std::vector<AgentId>& Formula::agents() const {
  return node_->agents;
}

const Measure& Formula::measure() const {
  return node_->measure.value();
}

Formula Formula::with_operands(std::vector<Formula> operands) const {
  return finish({.op = op(),
                 .operands = std::move(operands),
                 .atom = atom_id(),
                 .label = label(),
                 .agents = agents(),
                 .measure = node_->measure});
}

bool Formula::is_propositional() const {
  return (node_->ops_inside & ~propositional_ops) == 0;
}

bool Formula::is_first_order() const {
  const auto allowed = propositional_ops | bit_of(Op::ForEvery) | bit_of(Op::ForSome);
  return (node_->ops_inside & ~allowed) == 0;
}

bool Formula::is_state_formula() const {
  return node_->state_formula;
}

bool Formula::contains(Op op) const {
  return (node_->ops_inside & bit_of(op)) != 0;
}

bool Formula::contains_knowledge() const {
  return contains(Op::Knows) || contains(Op::EveryoneKnows) || contains(Op::DistributedKnows) ||
         contains(Op::CommonKnows);
}

std::size_t Formula::depth() const {
  return node_->depth;
}

std::size_t Formula::hash() const {
  return node_->hash;
}

bool Formula::operator==(const Formula& other) const {
  if (node_ == other.node_) {
    return true;
  }
  return hash() == other.hash() && op() == other.op() && atom_id() == other.atom_id() &&
         label() == other.label() && agents() == other.agents() &&
         node_->measure == other.node_->measure && operands() == other.operands();
}

Formula unary(Op op, Formula operand) {
  return Formula::make(op, {std::move(operand)});
}

Formula binary(Op op, Formula left, Formula right) {
  return Formula::make(op, {std::move(left), std::move(right)});
}

Formula weak_until(const Formula& left, const Formula& right) {
  // Either form repeats one side. Never repeating the deep one keeps nested uses from doubling.
  constexpr std::size_t shallow = 8;
  if (right.depth() <= std::max(left.depth(), shallow)) {
    return binary(Op::Release, right, binary(Op::Or, left, right));
  }
  return binary(Op::Or, binary(Op::Until, left, right), unary(Op::Globally, left));
}

Formula negation(const Formula& formula) {
  switch (formula.op()) {
    case Op::True:
      return Formula::constant(false);
    case Op::False:
      return Formula::constant(true);
    case Op::Not:
      return formula.operand();
    default:
      return unary(Op::Not, formula);
  }
}

Formula conjunction(std::vector<Formula> operands) {
  return junction(Op::And, true, std::move(operands));
}

Formula disjunction(std::vector<Formula> operands) {
  return junction(Op::Or, false, std::move(operands));
}

// The mark is the label, which every rewriting of a formula keeps.
Formula over_runs_that_may_stop(Op quantifier, Formula path) {
  return Formula::make(quantifier, {std::move(path)}, "or stopped");
}

bool counts_runs_that_stop(const Formula& quantified) {
  return !quantified.label().empty();
}

Op path_operator_of(Op op) {
  constexpr Op inner[] = {Op::Next, Op::Finally, Op::Globally, Op::Until};
  return op < Op::EX || op > Op::AU ? op
                                    : inner[(static_cast<int>(op) - static_cast<int>(Op::EX)) % 4];
}

const Formula& endless_formula() {
  static const Formula formula = unary(Op::EG, Formula::constant(true));
  return formula;
}

Formula path_formula_of(const Formula& temporal) {
  const Op op = path_operator_of(temporal.op());
  return op == temporal.op() ? temporal.operand() : Formula::make(op, temporal.operands());
}

std::vector<Formula> subformulas_of(const Formula& formula, Op op) {
  std::unordered_set<Formula, FormulaHash> seen;
  std::vector<Formula> found;
  for (std::vector<Formula> pending{formula}; !pending.empty();) {
    const Formula part = std::move(pending.back());
    pending.pop_back();
    if (part.contains(op) && seen.insert(part).second) {
      found.insert(found.end(), part.op() == op ? 1 : 0, part);
      pending.insert(pending.end(), part.operands().rbegin(), part.operands().rend());
    }
  }
  return found;
}

Formula as_state_formula(const Formula& formula) {
  return formula.is_state_formula() ? formula : unary(Op::All, formula);
}

}  // namespace doxa
