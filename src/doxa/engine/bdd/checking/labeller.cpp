// Formulas are labelled from the inside out, in three values (Bruns and Godefroid, 1999). Every
// operator is monotone in its operands, or is the negation of one that is, so each bound follows
// from the same bound of the operands, and negation swaps the two. That is why a verdict on a
// partial region, or past a fault, is sound.
//
// What is asked flows the other way: in `p -> K(a, q)`, knowledge is needed only where p holds, and
// q only in the states that look like those.

#include "doxa/engine/bdd/checking/labeller.hpp"

#include <algorithm>

#include "doxa/engine/bdd/checking/knowledge.hpp"

namespace doxa::bdd_engine {
namespace {

constexpr std::size_t labels_kept_for_a_formula = 4;

}  // namespace

Labeller::Labeller(const Region& region, const std::vector<Formula>& fairness,
                   PathAutomata& automata)
    : region_(region), automata_(automata), existing_{region.known(), region.known()} {
  const auto is_total = [](const SystemAtom& atom) { return atom.fault == Expressions::no; };
  exact_ = region.open().empty() && std::ranges::all_of(region.machine().system().atoms, is_total);
  if (fairness.empty()) {
    return;
  }
  std::array<std::vector<Bdd>, 2> conditions;
  for (const Formula& condition : fairness) {
    conditions[0].push_back(label(condition, Bound::Sure, region.known()));
    conditions[1].push_back(label(condition, Bound::Possible, region.known()));
  }
  // The conditions are read without fairness, so what was labelled for them does not carry over.
  labels_ = {};
  products_ = {};
  fairness_ = std::move(conditions);
  existing_ = {endless(Bound::Sure), endless(Bound::Possible)};
}

Labeller::Labeller(const Region& region, const Labeller& fair)
    : Labeller(region, {}, fair.automata_) {
  for (const Bound bound : {Bound::Sure, Bound::Possible}) {
    const std::size_t side = bound == Bound::Sure ? 0 : 1;
    for (const Bdd& condition : fair.fairness_[side]) {
      fairness_[side].push_back(condition | (region.known() - fair.existing(other(bound))));
    }
  }
}

Bdd Labeller::endless(Bound bound) {
  const bool all_go_on =
      region_.stops_repeat() || (region_.open().empty() && region_.stops().empty());
  return all_go_on && !is_fair() ? region_.known()
                                 : label(endless_formula(), bound, region_.known());
}

Bdd Labeller::label(const Formula& formula, Bound bound, const Bdd& care) {
  if (care.empty()) {
    return {};
  }
  std::vector<Label>& labels = labels_[index_of(bound)][formula];
  for (const Label& known : labels) {
    if (known.care == region_.known() || care.within(known.care)) {
      return known.states;
    }
  }
  Label fresh = compute(formula, bound, care);
  if (labels.size() == labels_kept_for_a_formula) {
    labels.pop_back();
  }
  return labels.emplace_back(std::move(fresh)).states;
}

Bdd Labeller::surely(const Formula& formula, bool value, const Bdd& care) {
  return value ? care & label(formula, Bound::Sure, care)
               : care - label(formula, Bound::Possible, care);
}

Labeller::Label Labeller::compute(const Formula& formula, Bound bound, const Bdd& care) {
  const Bdd& known = region_.known();
  const Bdd& scope = formula.is_propositional() ? known : care;
  const auto holds = [&](std::size_t i) { return label(formula.operand(i), bound, scope); };
  const auto fails = [&](std::size_t i) { return !label(formula.operand(i), other(bound), scope); };
  switch (formula.op()) {
    case Op::True:
      return {known, Bdd::all()};
    case Op::False:
      return {known, Bdd()};
    case Op::Atom:
      return {known, label_atom(formula.atom_id(), bound)};
    case Op::Not:
      return {scope, fails(0)};
    case Op::And:
    case Op::Or:
      return {scope, label_junction(formula, bound, scope)};
    case Op::Implies: {
      const Formula either = binary(Op::Or, negation(formula.operand(0)), formula.operand(1));
      return {scope, label_junction(either, bound, scope)};
    }
    case Op::Iff:
      return {scope, (holds(0) & holds(1)) | (fails(0) & fails(1))};
    case Op::Knows:
    case Op::EveryoneKnows:
    case Op::DistributedKnows:
    case Op::CommonKnows:
      return {care, !may_doubt(formula, other(bound), care)};
    case Op::Obliged:
      return {known, !may_doubt(formula, other(bound), known)};
    case Op::CanForce: {
      const Game game(region_, formula.agents(), other(bound));
      return {known, known - game.thwarted(objective(formula, other(bound)))};
    }
    default:
      return {known, automata_.of(formula).denied
                         ? known - product(formula, other(bound)).accepting()[0]
                         : product(formula, bound).accepting()[0]};
  }
}

Bdd Labeller::label_atom(AtomId atom, Bound bound) {
  Symbols& symbols = region_.machine().symbols();
  const Bdd value = symbols.condition(symbols.system().atoms[atom].value);
  const Bdd fault = symbols.condition(symbols.system().atoms[atom].fault);
  return bound == Bound::Sure ? value - fault : value | fault;
}

Bdd Labeller::label_junction(const Formula& formula, Bound bound, const Bdd& care) {
  const bool is_and = formula.op() == Op::And;
  std::vector<Bdd> plain;
  for (const Formula& operand : formula.operands()) {
    if (operand.is_propositional()) {
      plain.push_back(label(operand, bound, care));
    }
  }
  const bool all_plain = plain.size() == formula.operands().size();
  Bdd settled = is_and ? intersection_of(std::move(plain)) : union_of(std::move(plain));
  if (all_plain) {
    return settled;
  }

  // The other operands share one care set, so that they share their work too.
  const Bdd open = is_and ? care & settled : care - settled;
  Bdd undecided = open;
  for (const Formula& operand : formula.operands()) {
    if (!operand.is_propositional() && !undecided.empty()) {
      const Bdd states = label(operand, bound, open);
      undecided = is_and ? undecided & states : undecided - states;
    }
  }
  return is_and ? undecided : care - undecided;
}

Bdd Labeller::may_doubt(const Formula& formula, Bound bound, const Bdd& care) {
  if (bound == Bound::Possible && !region_.open().empty()) {
    return Bdd::all();  // A state not yet seen may look the same.
  }
  const Formula& claim = formula.operands().back();
  if (formula.op() == Op::Obliged) {
    const Bdd green = existing(bound) & label(formula.operand(0), bound, existing(bound));
    return green.within(label(claim, other(bound), green)) ? Bdd() : Bdd::all();
  }
  const Indistinguishability relation(region_.machine(), formula);
  const Bdd near =
      care == region_.known() ? existing(bound) : existing(bound) & relation.surroundings(care);
  return relation.doubt(near, label(claim, other(bound), near), care);
}

Game::Objective Labeller::objective(const Formula& formula, Bound bound) {
  const Formula& aim = formula.operand();
  const Bdd& all = existing(bound);
  const auto fails = [&](const Formula& part) { return all - label(part, other(bound), all); };
  return {aim.op(), all, fails(aim.operands().back()),
          aim.op() == Op::Until ? fails(aim.operand(0)) : Bdd(), fairness_[index_of(bound)]};
}

Product& Labeller::product(const Formula& formula, Bound bound) {
  std::unique_ptr<Product>& product = products_[index_of(bound)][formula];
  if (product) {
    return *product;
  }
  const PathAutomaton& automaton = automata_.of(formula);
  const auto literal = [&](Automaton::Literal read) {
    const Formula& proposition = automaton.propositions[read.proposition];
    return read.positive ? label(proposition, bound, region_.known())
                         : !label(proposition, other(bound), region_.known());
  };
  const bool must_go_on = !automaton.prefix_suffices && automaton.accept_all;
  product = std::make_unique<Product>(
      region_, automaton,
      Product::Reading{literal, must_go_on ? endless(bound) : existing(bound),
                       fairness_[index_of(bound)], bound == Bound::Possible});
  return *product;
}

bool Labeller::some_start_has_run(const Formula& formula, Bound bound) {
  Product& runs = product(formula, bound);
  // Every known state is reachable, so there is no need to search backwards from the goal.
  return runs.is_plain_reachability()
             ? !runs.finish()[0].empty()
             : runs.accepting()[0].meets(region_.machine().initial() & existing(bound));
}

Verdict Labeller::verdict(const Formula& formula) {
  const Bdd& initial = region_.machine().initial();
  const Bdd sure_starts = initial & existing(Bound::Sure);
  const Bdd possible_starts = initial & existing(Bound::Possible);
  const bool negated = formula.op() == Op::Not;
  const Formula& core = negated ? formula.operand() : formula;
  if (is_temporal(core.op())) {
    const bool wants_run = automata_.of(core).denied == negated;
    if (!wants_run) {
      if (some_start_has_run(core, Bound::Sure)) {
        return Verdict::Violated;
      }
      return some_start_has_run(core, Bound::Possible) ? Verdict::Unknown : Verdict::Holds;
    }
    if (exact_ && !sure_starts.empty() && region_.machine().symbols().pick(initial) == initial) {
      return some_start_has_run(core, Bound::Sure) ? Verdict::Holds : Verdict::Violated;
    }
  }
  if (!surely(formula, false, sure_starts).empty()) {
    return Verdict::Violated;
  }
  return surely(formula, true, possible_starts) == possible_starts ? Verdict::Holds
                                                                   : Verdict::Unknown;
}

Bdd Labeller::undefined_in(const Formula& formula) {
  if (formula.op() == Op::Atom) {
    Symbols& symbols = region_.machine().symbols();
    return region_.known() & symbols.condition(symbols.system().atoms[formula.atom_id()].fault);
  }
  Bdd undefined;
  for (const Formula& operand : formula.operands()) {
    undefined |= undefined_in(operand);
  }
  return undefined;
}

}  // namespace doxa::bdd_engine
