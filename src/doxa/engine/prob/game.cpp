// Reaching, avoiding, and `G (safe & F goal)` are all one Büchi game on the product: visit good
// states for ever. The states from which a good one cannot be forced are lost, so are those from
// which the environment can force a lost one, and so on until nothing changes.

#include "doxa/engine/prob/game.hpp"

#include <algorithm>

#include "doxa/engine/prob/solving/structure.hpp"
#include "doxa/engine/prob/strategy.hpp"

namespace doxa::prob_engine {
namespace {

/// Splits `G (safe & F goal)` into `G safe` and the goal. Any other formula has the goal true.
std::pair<Formula, Formula> split_recurrence(const Formula& path) {
  if (path.op() == Op::Globally && path.operand().op() == Op::And &&
      path.operand().operands().size() == 2) {
    const Formula& safe = path.operand().operand(0);
    const Formula& again = path.operand().operand(1);
    if (safe.is_propositional() && again.op() == Op::Finally &&
        again.operand().is_propositional()) {
      return {unary(Op::Globally, safe), again.operand()};
    }
  }
  return {path, Formula::constant(true)};
}

/// The states from which `good` can be visited for ever. A good sink is a win.
StateSet winning_states(const Mdp& mdp, const StateSet& good, Policy& policy, Budget& budget) {
  using enum Attractor::Needs;
  const Attractor attractor(mdp, budget);
  StateSet winning(mdp.size(), true);
  while (true) {
    const StateSet allowed = attractor.choices_within(winning);
    policy.assign(mdp.size(), no_choice);
    const StateSet reaching = attractor.grow(good & winning, Some, All, &allowed, &policy);
    if (reaching == winning) {
      allowed.for_each([&](ChoiceId choice) {
        ChoiceId& chosen = policy[attractor.state_of(choice)];
        chosen = chosen == no_choice ? choice : chosen;
      });
      return winning;
    }
    winning = ~attractor.grow(~reaching, All, Some);
  }
}

}  // namespace

Answer solve_game(const Formula& formula, const Context& context,
                  explicit_engine::Labeller& labeller) {
  Budget& budget = context.task.budget;
  const auto [path, recurring] = split_recurrence(formula.operand());
  const std::optional<Aim> aim = aim_of(path);
  if (!aim || !context.fairness.empty()) {
    return {
        .reason = {Reason::Kind::Unsupported,
                   aim ? "a way of choosing is not sought under fairness"
                       : "a way of choosing is sought only for reaching or avoiding something"}};
  }
  Monitor monitor(aim->reached, labeller, budget);
  const Product product(context.explored, monitor, {.is_game = true}, budget);
  const explicit_engine::Bounds& recurs = labeller.label(recurring);

  const auto good_states = [&](bool hopeful) {
    StateSet good(product.mdp.size());
    if (hopeful) {
      good.insert(open_sink);
    }
    if (!aim->is_avoided) {
      good.insert(accept_sink);
    }
    for (StateId pair = sink_count; pair < product.mdp.size() && aim->is_avoided; ++pair) {
      if ((hopeful ? recurs.possible : recurs.sure)[product.pairs[pair].state]) {
        good.insert(pair);
      }
    }
    return good;
  };
  Policy policy;
  const auto is_won = [&](const StateSet& good) {
    const StateSet winning = winning_states(product.mdp, good, policy, budget);
    return std::ranges::all_of(product.starts, [&](StateId start) { return winning[start]; });
  };

  if (is_won(good_states(false))) {
    return {
        .verdict = Verdict::Holds,
        .evidence = strategy_evidence(product, policy, context.explored, context.explorer, budget)};
  }
  if ((product.has_open || !recurs.is_exact()) && is_won(good_states(true))) {
    return {.reason = context.why_open()};
  }
  return {.verdict = Verdict::Violated, .reason = {Reason::Kind::Unwinnable}};
}

}  // namespace doxa::prob_engine
