// The first trail begins as a set of initial states, of which the first search picks the best.

#include "doxa/engine/bdd/checking/explainer.hpp"

#include <algorithm>
#include <set>

#include "doxa/engine/bdd/checking/knowledge.hpp"
#include "doxa/engine/bdd/checking/run.hpp"
#include "doxa/engine/bdd/checking/strategy.hpp"
#include "doxa/model/explainer.hpp"

namespace doxa::bdd_engine {
namespace {

class Explainer {
 public:
  explicit Explainer(Labeller& labeller)
      : labeller_(labeller), machine_(labeller.region().machine()) {}

  std::optional<Evidence> run(Formula formula, bool value) {
    const bool holds = value;
    for (; formula.op() == Op::Not; value = !value) {
      formula = Formula(formula.operand());
    }
    const Claim claim{formula, value};
    if (holds && !can_be_shown(claim)) {
      return std::nullopt;
    }
    const Bdd starts = machine_.initial() & labeller_.existing(Bound::Sure);
    // A search from all the starts finds one that has the run.
    const Bdd fitting = needs_run(claim) ? starts : labeller_.surely(formula, value, starts);
    if (fitting.empty()) {
      return std::nullopt;
    }
    show(claim, trails_.begin_with({fitting}));
    settle({0, 0});
    if (holds && !shown_) {
      return std::nullopt;
    }
    return finish();
  }

 private:
  using Trail = Trails<Bdd>::Trail;
  using Place = TrailPlace;

  Bdd& states_at(Place place) { return trails_.state_at(place); }

  /// The one state at a place, chosen now if several were still possible.
  Bdd settle(Place place) { return states_at(place) = machine_.symbols().pick(states_at(place)); }

  bool needs_run(const Claim& claim) const {
    return is_temporal(claim.formula.op()) &&
           labeller_.automata().of(claim.formula).denied != claim.value;
  }

  bool can_be_shown(const Claim& claim) const {
    const Op op = claim.formula.op();
    if (claim.formula.is_propositional() || is_temporal(op)) {
      return needs_run(claim);
    }
    if (op > Op::Iff) {
      return claim.value == (op == Op::CanForce);
    }
    return std::ranges::any_of(grounds_of(claim).claims,
                               [&](const Claim& part) { return can_be_shown(part); });
  }

  void show(const Claim& claim, Place place) {
    if (claim.formula.is_propositional() || trails_.is_full()) {
      return;
    }
    const Op op = claim.formula.op();
    if (needs_run(claim)) {
      show_run(claim, place);
    } else if (op >= Op::Knows && op <= Op::CommonKnows && !claim.value) {
      show_doubt(claim.formula, place);
    } else if (op == Op::Obliged && !claim.value) {
      show_breach(claim.formula, place);
    } else if (op == Op::CanForce && claim.value && strategy_.empty()) {
      show_strategy(claim.formula, place);
    } else {
      show_grounds(claim, place);
    }
  }

  /// At the beginning, one strategy serves all the initial states that are still possible.
  void show_strategy(const Formula& formula, Place place) {
    const Game game(labeller_.region(), formula.agents(), Bound::Possible);
    const Game::Objective objective = labeller_.objective(formula, Bound::Possible);
    strategy_ = winning_rules(game, objective, states_at(place));
    shown_ = shown_ || !strategy_.empty();
  }

  void show_grounds(const Claim& claim, Place place) {
    const Grounds reasons = grounds_of(claim);
    for (const Claim& reason : reasons.claims) {
      const Bdd fitting = labeller_.surely(reason.formula, reason.value, states_at(place));
      if (fitting.empty()) {
        continue;
      }
      states_at(place) = fitting;
      show(reason, place);
      if (reasons.one_suffices || trails_.is_full()) {
        return;
      }
    }
  }

  /// Returns the trail that now holds `run`, from the same position.
  std::size_t attach(const Run& run, Place place, const Claim& claim) {
    states_at(place) = run.steps.front().state;
    Walk states;
    for (const Run::Step& step : run.steps) {
      states.push_back(step.state);
    }
    return trails_.attach(states, run.loop, place, claim);
  }

  void show_run(const Claim& claim, Place place) {
    shown_ = true;
    Product& product = labeller_.product(claim.formula, Bound::Sure);
    const bool from_any_start =
        states_at(place) == (machine_.initial() & labeller_.existing(Bound::Sure));
    const Run run = from_any_start && product.is_plain_reachability()
                        ? find_plain_run(product)
                        : find_run(product, states_at(place));
    const std::size_t trail = attach(run, place, claim);

    // Each subformula is explained once, where the run last relies on it.
    const Automaton& automaton = labeller_.automata().of(claim.formula);
    std::set<Automaton::Literal> explained;
    for (std::size_t i = run.steps.size(); i-- > 0;) {
      for (const Automaton::Literal literal : run.steps[i].arc->edge->guard) {
        if (explained.insert(literal).second) {
          show({automaton.propositions[literal.proposition], literal.positive},
               {trail, place.position + i});
        }
      }
    }
  }

  Place add_path_to(const Bdd& targets, Place from, Path::Link link, std::string note) {
    shown_ = true;
    return trails_.link(machine_.walk_to(targets), from, std::move(link), std::move(note));
  }

  void show_doubt(const Formula& formula, Place place) {
    const Formula& known = formula.operand();
    const Bdd state = settle(place);
    const Indistinguishability relation(machine_, formula);
    const Bdd near = labeller_.existing(Bound::Sure) & relation.surroundings(state);
    const Bdd against = labeller_.surely(known, false, near);
    if (!state.within(against)) {
      const std::vector<Indistinguishability::Hop> hops = relation.chain(state, against, near);
      for (const Indistinguishability::Hop& hop : hops) {
        const bool last = &hop == &hops.back();
        place =
            add_path_to(hop.state, place, {.agents = hop.agents}, last ? doubt_note(known) : "");
      }
    }
    show({known, false}, place);
  }

  void show_breach(const Formula& formula, Place place) {
    const Formula& acceptance = formula.operand(1);
    const Bdd green = labeller_.surely(formula.operand(0), true, labeller_.existing(Bound::Sure));
    show({acceptance, false}, add_path_to(labeller_.surely(acceptance, false, green), place,
                                          {.unrelated = true}, breach_note(formula)));
  }

  /// The automaton may go round a loop of the model several times before its own loop closes.
  static void tighten(Trail& trail) {
    Walk& states = trail.states;
    std::size_t& loop = *trail.loop;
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

  static std::size_t wrapped(const Trail& trail, std::size_t position) {
    return position < trail.states.size()
               ? position
               : *trail.loop + ((position - *trail.loop) % (trail.states.size() - *trail.loop));
  }

  Evidence finish() {
    for (Trail& trail : trails_.all()) {
      if (trail.loop) {
        tighten(trail);
      }
      if (trail.link) {
        trail.link->position = wrapped(trails_.all()[trail.link->path], trail.link->position);
        trail.link->own_position = wrapped(trail, trail.link->own_position);
      }
    }
    return {trails_.paths([&](const Walk& states) { return machine_.path_of(states); }),
            std::move(strategy_)};
  }

  Labeller& labeller_;
  Machine& machine_;
  Trails<Bdd> trails_;
  std::vector<std::string> strategy_;
  bool shown_ = false;
};

}  // namespace

std::optional<Evidence> evidence_for(Labeller& labeller, const Formula& formula, bool value) {
  return Explainer(labeller).run(formula, value);
}

}  // namespace doxa::bdd_engine
