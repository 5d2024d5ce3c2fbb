// The first path begins as a set of initial states, of which the first search picks the best.

#include "doxa/engine/bdd/checking/explainer.hpp"

#include <algorithm>

#include "doxa/engine/bdd/checking/game.hpp"
#include "doxa/engine/bdd/checking/knowledge.hpp"
#include "doxa/engine/bdd/checking/run.hpp"
#include "doxa/engine/bdd/diagram/manager.hpp"
#include "doxa/model/explainer.hpp"

namespace doxa::bdd_engine {
namespace {

constexpr std::size_t most_support = 256;
constexpr std::uint64_t least_work_for_support = 4'000;
constexpr std::uint64_t share_for_support = 64;

class SetExplainer final : Explainer<Bdd> {
 public:
  SetExplainer(Labeller& labeller, bool wants_whole_strategies)
      : Explainer(labeller.automata(), labeller.is_fair(), labeller.region().stops_repeat()),
        labeller_(labeller),
        machine_(labeller.region().machine()),
        wants_whole_strategies_(wants_whole_strategies) {}

  std::optional<Evidence> run(Formula formula, bool value) {
    const bool holds = value;
    for (; formula.op() == Op::Not; value = !value) {
      formula = Formula(formula.operand());
    }
    const Claim claim{formula, value};
    if (holds && !needs_evidence(claim, true)) {
      return std::nullopt;
    }
    // A search from all the starts finds one that has the run.
    const Bdd fitting = needs_run(claim) ? starts_ : labeller_.surely(formula, value, starts_);
    if (fitting.empty() || (!begin(claim, {fitting}) && holds)) {
      return std::nullopt;
    }
    settle({});
    finishes_within(least_work_for_support + (work_done() / share_for_support),
                    [&] { add_support(most_support); });
    for (Branch& branch : branches()) {
      tighten(branch);
      if (std::optional<Path::Link>& link = branch.path.link) {
        link->position = wrapped(branches()[link->path], link->position);
        link->own_position = wrapped(branch, link->own_position);
      }
    }
    return finish();
  }

 private:
  /// The one state at a place, chosen now if several were still possible.
  Bdd settle(const Place& place) {
    return node_at(place) = machine_.symbols().pick(node_at(place));
  }

  bool narrow(const Claim& claim, const Place& place) override {
    const Bdd fitting = labeller_.surely(claim.formula, claim.value, node_at(place));
    node_at(place) = fitting.empty() ? node_at(place) : fitting;
    return !fitting.empty();
  }

  RunOf<Bdd> find_run(const Formula& temporal, const Place& place) override {
    Product& product = labeller_.product(temporal, Bound::Sure);
    const Run found = node_at(place) == starts_ && product.is_plain_reachability()
                          ? find_plain_run(product)
                          : bdd_engine::find_run(product, node_at(place));
    RunOf<Bdd> run{.loop = found.loop};
    for (const Run::Step& step : found.steps) {
      const std::vector<Automaton::Literal>& guard = step.arc->edge->guard;
      std::for_each(guard.rbegin(), guard.rend(), [&](Automaton::Literal literal) {
        run.reliances.push_back({run.states.size(), literal});
      });
      run.states.push_back(step.state);
    }
    return run;
  }

  std::vector<Hop> find_hops(const Formula& formula, const Place& place) override {
    const Bdd existing = labeller_.existing(Bound::Sure);
    if (formula.op() == Op::Obliged) {
      const Bdd green = labeller_.surely(formula.operand(0), true, existing);
      return {{machine_.walk_to(labeller_.surely(formula.operand(1), false, green))}};
    }
    const Bdd state = settle(place);
    const Indistinguishability relation(machine_, formula);
    const Bdd near = existing & relation.surroundings(state);
    const Bdd against = labeller_.surely(formula.operand(), false, near);
    std::vector<Hop> hops;
    if (!state.within(against)) {
      for (const Indistinguishability::Hop& hop : relation.chain(state, against, near)) {
        hops.push_back({machine_.walk_to(hop.state), hop.agents});
      }
    }
    return hops;
  }

  /// At the beginning, one strategy serves all the initial states that are still possible.
  void show_other(const Claim& claim, const Place& place) override {
    const Game game(labeller_.region(), claim.formula.agents(), Bound::Possible);
    Strategy strategy{.coalition = claim.formula.agents(), .is_decision_list = true};
    add_winning_rules(game, labeller_.objective(claim.formula, Bound::Possible), node_at(place),
                      wants_whole_strategies_, strategy);
    set_strategy(std::move(strategy), claim);
  }

  std::vector<State> states_of(const Walk& nodes) override {
    return machine_.path_of(nodes).states;
  }

  /// The automaton may go round a loop of the model several times before its own loop closes.
  static void tighten(Branch& branch) {
    if (!branch.path.loop) {
      return;
    }
    Walk& states = branch.nodes;
    std::size_t& loop = *branch.path.loop;
    const std::size_t length = states.size() - loop;
    for (std::size_t period = 1; period < length; ++period) {
      if (length % period == 0 &&
          std::equal(states.begin() + loop + period, states.end(), states.begin() + loop)) {
        states.resize(loop + period);
        break;
      }
    }
    for (; loop > 0 && states[loop - 1] == states.back(); --loop) {
      states.pop_back();
    }
  }

  static std::size_t wrapped(const Branch& branch, std::size_t position) {
    const std::size_t loop = branch.path.loop.value_or(position);
    return position <= loop ? position : loop + ((position - loop) % (branch.nodes.size() - loop));
  }

  Labeller& labeller_;
  Machine& machine_;
  bool wants_whole_strategies_;
  Bdd starts_ = machine_.initial() & labeller_.existing(Bound::Sure);
};

}  // namespace

std::optional<Evidence> evidence_for(Labeller& labeller, const Formula& formula, bool value,
                                     bool wants_whole_strategies) {
  return SetExplainer(labeller, wants_whole_strategies).run(formula, value);
}

}  // namespace doxa::bdd_engine
