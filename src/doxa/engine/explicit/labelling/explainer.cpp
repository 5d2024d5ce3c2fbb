#include "doxa/engine/explicit/labelling/explainer.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "doxa/engine/explicit/labelling/accepted_run.hpp"
#include "doxa/engine/explicit/labelling/strategy.hpp"
#include "doxa/model/explainer.hpp"

namespace doxa::explicit_engine {
namespace {

class Explainer {
 public:
  explicit Explainer(Labeller& labeller) : labeller_(labeller), graph_(labeller.graph()) {}

  std::optional<Evidence> run(const Claim& claim) {
    const std::vector<StateId> starts = labeller_.initial_states_where(claim.formula, claim.value);
    if (starts.empty()) {
      return std::nullopt;
    }
    show(claim, trails_.begin_with({best_start(claim, starts)}));
    if (claim.value && !shown_) {
      return std::nullopt;
    }
    evidence_.paths = trails_.paths(
        [&](const std::vector<StateId>& states) { return graph_.states.path(states); });
    return std::move(evidence_);
  }

 private:
  using Place = TrailPlace;

  StateId state_at(Place place) { return trails_.state_at(place); }

  bool is_sure(const Claim& claim, StateId state) {
    return labeller_.truth(claim.formula, state) == truth_of(claim.value);
  }

  bool needs_run(const Claim& claim) {
    return is_temporal(claim.formula.op()) &&
           labeller_.context().automata.of(claim.formula).denied != claim.value;
  }

  AcceptedRun find_run(const Formula& formula, std::span<const StateId> starts) {
    LabellingContext& context = labeller_.context();
    const Product product = labeller_.product(context.automata.of(formula), Bound::Sure);
    return find_accepted_run(product, starts, context.budget);
  }

  /// The start with the shortest run to show.
  StateId best_start(const Claim& claim, std::vector<StateId> starts) {
    if (starts.size() == 1) {
      return starts.front();
    }
    if (needs_run(claim)) {
      return find_run(claim.formula, starts).states.front();
    }
    const Grounds reasons = grounds_of(claim);
    for (const Claim& reason : reasons.claims) {
      if (!reason.formula.is_propositional() && is_sure(reason, starts.front())) {
        std::erase_if(starts, [&](StateId start) { return !is_sure(reason, start); });
        return best_start(reason, std::move(starts));
      }
    }
    return starts.front();
  }

  /// A strategy for the beginning must serve every initial state, not only the one that is shown.
  std::vector<StateId> starts_at(const Claim& claim, Place place) {
    std::vector<StateId> starts = {state_at(place)};
    if (place.trail == 0 && place.position == 0) {
      const std::vector<StateId> all = labeller_.initial_states_where(claim.formula, claim.value);
      std::ranges::remove_copy(all, std::back_inserter(starts), state_at(place));
    }
    return starts;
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
    } else if (op == Op::CanForce && claim.value && evidence_.strategy.empty()) {
      evidence_.strategy = winning_strategy(labeller_, claim.formula, starts_at(claim, place));
      shown_ = shown_ || !evidence_.strategy.empty();
    } else {
      show_grounds(claim, place);
    }
  }

  void show_grounds(const Claim& claim, Place place) {
    const Grounds reasons = grounds_of(claim);
    for (const Claim& reason : reasons.claims) {
      if (is_sure(reason, state_at(place))) {
        show(reason, place);
        if (reasons.one_suffices) {
          return;
        }
      }
    }
  }

  void show_run(const Claim& claim, Place place) {
    shown_ = true;
    const StateId start = state_at(place);
    const AcceptedRun run = find_run(claim.formula, {&start, 1});
    const std::size_t trail = trails_.attach(run.states, run.loop, place, claim);

    // Each subformula is explained once, where the run last relies on it.
    const Automaton& automaton = labeller_.context().automata.of(claim.formula);
    std::set<Automaton::Literal> explained;
    for (std::size_t i = run.reliances.size(); i-- > 0;) {
      const auto [position, literal] = run.reliances[i];
      if (explained.insert(literal).second) {
        show({automaton.propositions[literal.proposition], literal.positive},
             {trail, place.position + position});
      }
    }
  }

  Place add_path_to(StateId state, Place from, Path::Link link, std::string note) {
    shown_ = true;
    return trails_.link(graph_.states.ancestry(state), from, std::move(link), std::move(note));
  }

  StateSet states_against(const Formula& formula) {
    return labeller_.existing().sure & ~labeller_.label(formula).possible;
  }

  void show_doubt(const Formula& formula, Place place) {
    const Formula& known = formula.operand();
    const StateSet against = states_against(known);
    if (!against[state_at(place)]) {
      const std::vector<Knowledge::Hop> hops =
          labeller_.knowledge().chain(formula, state_at(place), against, labeller_.existing().sure);
      for (const Knowledge::Hop& hop : hops) {
        const bool last = &hop == &hops.back();
        place =
            add_path_to(hop.state, place, {.agents = hop.agents}, last ? doubt_note(known) : "");
      }
    }
    show({known, false}, place);
  }

  void show_breach(const Formula& formula, Place place) {
    const Formula& duty = formula.operand(1);
    const StateId nearest =
        (states_against(duty) & labeller_.label(formula.operand(0)).sure).first();
    show({duty, false}, add_path_to(nearest, place, {.unrelated = true}, breach_note(formula)));
  }

  Labeller& labeller_;
  const Graph& graph_;
  Trails<StateId> trails_;
  Evidence evidence_;
  bool shown_ = false;
};

}  // namespace

std::optional<Evidence> explain(Labeller& labeller, const Formula& formula, bool value) {
  return Explainer(labeller).run({formula, value});
}

}  // namespace doxa::explicit_engine
