// Formulas are labelled from the inside out (Clarke, Emerson and Sistla, 1986; for CTL*, Emerson
// and Lei, 1987), in three values (Bruns and Godefroid, CAV 1999). Each label is a pair of sets
// that enclose the true one however the open states go on and whatever the undefined atoms are.
// Every operator is monotone in its operands, or is the negation of one that is, so each bound
// follows from the same bound of the operands, and negation swaps the two. This is the only reason
// why a verdict on a partial graph, or past a fault, is sound.

#include "doxa/engine/explicit/labelling/labeller.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/labelling/component_search.hpp"
#include "doxa/engine/explicit/labelling/sweep.hpp"
#include "doxa/engine/explicit/labelling/truth_table.hpp"

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t many_operands = 4;

}  // namespace

Labeller::Labeller(const Graph& graph, LabellingContext& context)
    : graph_(graph),
      context_(context),
      complete_(graph.is_complete()),
      existing_(uniform(true)),
      everywhere_(uniform(true)),
      knowledge_(graph, context.explorer) {
  if (context.fairness.empty()) {
    return;
  }
  std::vector<Bounds> conditions =
      transformed(context.fairness, [&](const Formula& condition) { return label(condition); });
  // The conditions are read without fairness, so what was labelled for them does not carry over.
  std::erase_if(labels_[static_cast<int>(Scope::Everywhere)],
                [](const auto& entry) { return !entry.first.is_propositional(); });
  fairness_ = std::move(conditions);
  existing_ = label(endless_formula());
}

Labeller::Labeller(const Graph& graph, const Labeller& fair)
    : graph_(graph),
      context_(fair.context_),
      complete_(fair.complete_),
      existing_(fair.everywhere_),
      everywhere_(fair.everywhere_),
      knowledge_(graph, context_.explorer) {
  for (const Bounds& condition : fair.fairness_) {
    fairness_.push_back(condition | ~fair.existing_);
  }
}

const Bounds& Labeller::endless() {
  return graph_.stops_repeat && !is_fair() ? everywhere_ : label(endless_formula());
}

Bounds Labeller::uniform(bool value) const {
  return {StateSet(graph_.size(), value), StateSet(graph_.size(), value)};
}

const Bounds& Labeller::label(const Formula& formula, Scope scope) {
  for (const Scope enough : {Scope::Everywhere, scope}) {
    const auto& labels = labels_[static_cast<int>(enough)];
    if (const auto known = labels.find(formula); known != labels.end()) {
      return known->second;
    }
  }
  context_.budget.check();
  if (!is_temporal(formula.op()) && (formula.op() <= Op::Atom || formula.op() > Op::Iff)) {
    scope = Scope::Everywhere;
  }
  Bounds bounds = compute(formula, scope);
  return labels_[static_cast<int>(scope)].emplace(formula, std::move(bounds)).first->second;
}

Bounds Labeller::compute(const Formula& formula, Scope scope) {
  const auto operand = [&](std::size_t index) -> const Bounds& {
    return label(formula.operand(index), scope);
  };
  // A condition on each agent of a fleet is usually settled by the first few.
  if (formula.op() == Op::Atom ||
      (formula.is_propositional() && formula.operands().size() >= many_operands)) {
    return label_condition(formula);
  }
  switch (formula.op()) {
    case Op::True:
    case Op::False:
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Implies:
    case Op::Iff:
      return connect(formula.op(), graph_.size(), formula.operands().size(), operand);
    case Op::Knows:
    case Op::EveryoneKnows:
    case Op::DistributedKnows:
    case Op::CommonKnows:
    case Op::Obliged:
      return ~bounds_from(formula.operands(),
                          [&](Bound bound) { return may_doubt(formula, bound); });
    case Op::CanForce:
      return ~bounds_from(formula.operand().operands(),
                          [&](Bound bound) { return may_be_thwarted(formula, bound); });
    default:
      return label_temporal(formula, scope);
  }
}

Bounds Labeller::label_condition(const Formula& condition) {
  Bounds bounds = uniform(false);
  const auto label_range = [&](Stepper& stepper, StateId begin, StateId end) {
    const Bounds part = evaluate_range(condition, graph_.states, begin, end, stepper);
    for (std::size_t block = 0; 64 * block < end - begin; ++block) {
      bounds.sure.block(begin / 64 + block) = part.sure.block(block);
      bounds.possible.block(begin / 64 + block) = part.possible.block(block);
    }
  };
  context_.explorer.for_states(0, graph_.size(), label_range);
  return bounds;
}

StateId Labeller::undefined_in(const Formula& formula) {
  if (formula.is_propositional()) {
    const Bounds& bounds = label(formula);
    return (bounds.possible & ~bounds.sure).first();
  }
  StateId nearest = no_state;
  for (const Formula& operand : formula.operands()) {
    nearest = std::min(nearest, undefined_in(operand));
  }
  return nearest;
}

Bounds Labeller::bounds_from(std::span<const Formula> inputs,
                             const std::function<StateSet(Bound)>& find) {
  const bool exact =
      complete_ && std::ranges::all_of(fairness_, &Bounds::is_exact) &&
      std::ranges::all_of(inputs, [&](const Formula& input) { return label(input).is_exact(); });
  StateSet sure = find(Bound::Sure);
  StateSet possible = exact ? sure : find(Bound::Possible);
  return {std::move(sure), std::move(possible)};
}

Product Labeller::product(const PathAutomaton& automaton, Bound bound) {
  const bool must_go_on = !automaton.prefix_suffices && automaton.accept_all;
  const auto proposition = [&](std::size_t i) -> const Bounds& {
    return label(automaton.propositions[i]);
  };
  return product_of(graph_, automaton, proposition, must_go_on ? endless() : existing_, fairness_,
                    bound);
}

Bounds Labeller::label_temporal(const Formula& formula, Scope scope) {
  const PathAutomaton& automaton = context_.automata.of(formula);
  const std::size_t wanted = scope == Scope::Initial ? graph_.initial_count : graph_.size();
  const Bounds found = bounds_from(automaton.propositions, [&](Bound bound) {
    const Product runs = product(automaton, bound);
    if (graph_.size() >= context_.sweep_from) {
      ThreadTeam& team = context_.explorer.team();
      if (std::optional<StateSet> starts = sweep(runs, team, context_.budget)) {
        return std::move(*starts);
      }
    }
    return ComponentSearch::accepted_starts(runs, wanted, context_.budget);
  });
  return automaton.denied ? ~found : found;
}

StateSet Labeller::may_doubt(const Formula& formula, Bound bound) {
  if (bound == Bound::Possible && !complete_) {
    return everywhere_.sure;  // A state not yet seen may look the same.
  }
  const StateSet against = existing_[bound] & ~label(formula.operands().back())[other(bound)];
  if (formula.op() == Op::Obliged) {
    return StateSet(graph_.size(), !(against & label(formula.operand(0))[bound]).none());
  }
  return knowledge_.cannot_exclude(formula, against, existing_[bound]);
}

const Game& Labeller::game(const std::vector<AgentId>& coalition) {
  Stepper& stepper = context_.explorer.stepper();
  return games_.try_emplace(coalition, graph_, coalition, stepper, context_.budget).first->second;
}

StateSet Labeller::may_be_thwarted(const Formula& formula, Bound bound,
                                   std::vector<Game::Move>* winning, StateSet* unfair) {
  const Formula& aim = formula.operand();
  const StateSet& all = existing_[bound];
  const auto fails = [&](const Formula& part) { return all & ~label(part)[other(bound)]; };
  const StateSet missed = fails(aim.operands().back());
  const StateSet strayed = aim.op() == Op::Until ? fails(aim.operand(0)) : StateSet(graph_.size());
  const Game& play = game(formula.agents());
  if (aim.op() == Op::Globally) {
    return play.attractor(all, missed, bound);
  }
  if (!is_fair()) {
    return aim.op() == Op::Next ? play.cannot_avoid(missed, bound)
                                : ~play.can_reach(~strayed, ~missed, other(bound), winning);
  }

  // Only fair outcomes count, so the coalition must also be unable to force an unfair one.
  const std::vector<StateSet> sets = bounds_of(fairness_, bound);
  const StateSet kept_fair = play.fair_trap(all, StateSet(graph_.size()), sets, bound, winning);
  if (unfair != nullptr) {
    *unfair = all & ~kept_fair;
  }
  return aim.op() == Op::Next ? play.cannot_avoid(kept_fair & missed, bound)
                              : play.fair_trap(kept_fair & missed, strayed, sets, bound, winning);
}

Truth Labeller::truth(const Formula& formula, StateId state) {
  const Scope scope = state < graph_.initial_count ? Scope::Initial : Scope::Everywhere;
  const Bounds& bounds = label(formula, scope);
  return bounds.sure[state] == bounds.possible[state] ? truth_of(bounds.sure[state])
                                                      : Truth::Unknown;
}

std::vector<StateId> Labeller::initial_states_where(const Formula& formula, bool value) {
  const Bounds& bounds = label(formula, Scope::Initial);
  std::vector<StateId> states;
  for (StateId state = 0; state < graph_.initial_count; ++state) {
    if (existing_.sure[state] && (value ? bounds.sure[state] : !bounds.possible[state])) {
      states.push_back(state);
    }
  }
  return states;
}

Verdict Labeller::verdict(const Formula& formula) {
  if (!initial_states_where(formula, false).empty()) {
    return Verdict::Violated;
  }
  const Bounds& bounds = label(formula, Scope::Initial);
  for (StateId state = 0; state < graph_.initial_count; ++state) {
    if (existing_.possible[state] && !bounds.sure[state]) {
      return Verdict::Unknown;
    }
  }
  return graph_.has_all_initial_states ? Verdict::Holds : Verdict::Unknown;
}

}  // namespace doxa::explicit_engine
