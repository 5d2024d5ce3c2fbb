// Walks the formula from the outside in, at a position of a path. An operator that some run makes
// true extends the path with that run, or starts a linked one if the path already goes on.

#include "doxa/engine/explicit/explainer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "doxa/engine/explicit/accepted_run.hpp"
#include "doxa/engine/explicit/strategy.hpp"
#include "doxa/logic/printer.hpp"

namespace doxa::explicit_engine {
namespace {

/// More side paths than this would hide the run that they explain.
constexpr std::size_t most_paths = 6;

struct Claim {
  Formula formula;
  bool value = true;
};

/// The claims about its operands from which a connective's value follows: all of them together, or
/// any one alone.
struct Grounds {
  std::vector<Claim> claims;
  bool one_suffices = false;
};

class Explainer {
 public:
  explicit Explainer(Labeller& labeller) : labeller_(labeller), graph_(labeller.graph()) {}

  std::optional<Evidence> run(const Claim& claim) {
    const std::vector<StateId> starts = labeller_.initial_states_where(claim.formula, claim.value);
    if (starts.empty()) {
      return std::nullopt;
    }
    trails_.push_back({{best_start(claim, starts)}});
    show(claim, {0, 0});
    if (claim.value && !shown_) {
      return std::nullopt;
    }
    for (const Trail& trail : trails_) {
      Path& path = evidence_.paths.emplace_back(graph_.states.path(trail.states));
      path.loop = trail.loop;
      path.link = trail.link;
      path.note = trail.note;
    }
    return std::move(evidence_);
  }

 private:
  struct Trail {
    std::vector<StateId> states;
    std::optional<std::size_t> loop;
    std::optional<Path::Link> link;
    std::string note;
  };

  struct Place {
    std::size_t trail = 0;
    std::size_t position = 0;
  };

  StateId state_at(Place place) const { return trails_[place.trail].states[place.position]; }

  bool is_sure(const Claim& claim, StateId state) {
    return labeller_.truth(claim.formula, state) == truth_of(claim.value);
  }

  Grounds grounds(const Claim& claim, StateId state) {
    const Op op = claim.formula.op();
    Grounds result;
    if (op < Op::Not || op > Op::Iff) {
      return result;
    }
    for (const Formula& operand : claim.formula.operands()) {
      const bool premise = op == Op::Implies && result.claims.empty();
      const bool value = op == Op::Iff ? is_sure({operand, true}, state)
                                       : claim.value != (op == Op::Not || premise);
      result.claims.push_back({operand, value});
    }
    result.one_suffices = op == Op::Not || (op != Op::Iff && claim.value == (op != Op::And));
    return result;
  }

  bool needs_run(const Claim& claim) {
    return is_temporal(claim.formula.op()) &&
           labeller_.workbench().quest(claim.formula).denied != claim.value;
  }

  AcceptedRun find_run(const Formula& formula, std::span<const StateId> starts) {
    Workbench& workbench = labeller_.workbench();
    const Product product = labeller_.product(workbench.quest(formula), Bound::Sure);
    return find_accepted_run(product, starts, workbench.budget());
  }

  /// The start with the shortest run to show.
  StateId best_start(const Claim& claim, std::vector<StateId> starts) {
    if (starts.size() == 1) {
      return starts.front();
    }
    if (needs_run(claim)) {
      return find_run(claim.formula, starts).states.front();
    }
    const Grounds reasons = grounds(claim, starts.front());
    for (const Claim& reason : reasons.claims) {
      if (!reason.formula.is_propositional() && is_sure(reason, starts.front())) {
        std::erase_if(starts, [&](StateId start) { return !is_sure(reason, start); });
        return best_start(reason, std::move(starts));
      }
    }
    return starts.front();
  }

  void show(const Claim& claim, Place place) {
    if (claim.formula.is_propositional() || trails_.size() >= most_paths) {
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
      evidence_.strategy = winning_strategy(labeller_, claim.formula, state_at(place));
      shown_ = shown_ || !evidence_.strategy.empty();
    } else {
      show_grounds(claim, place);
    }
  }

  void show_grounds(const Claim& claim, Place place) {
    Grounds reasons = grounds(claim, state_at(place));
    std::erase_if(reasons.claims,
                  [&](const Claim& reason) { return !is_sure(reason, state_at(place)); });
    if (reasons.one_suffices && !reasons.claims.empty()) {
      const auto depth = [](const Claim& reason) {
        return reason.formula.is_propositional() ? 0 : reason.formula.depth();
      };
      show(std::ranges::min(reasons.claims, {}, depth), place);
      return;
    }
    for (const Claim& reason : reasons.claims) {
      show(reason, place);
    }
  }

  /// Returns the trail that now holds `run`, from the same position.
  std::size_t attach(const AcceptedRun& run, Place place, std::string note) {
    const Trail& trail = trails_[place.trail];
    if (run.states.size() == 1 && !run.loop) {
      return place.trail;
    }
    if (trail.loop || place.position + 1 < trail.states.size()) {
      Trail branch{
          trail.states, {}, {{place.trail, place.position, place.position}}, std::move(note)};
      place.trail = trails_.size();
      trails_.push_back(std::move(branch));
    }
    Trail& holder = trails_[place.trail];
    holder.states.resize(place.position);
    holder.states.insert(holder.states.end(), run.states.begin(), run.states.end());
    if (run.loop) {
      holder.loop = place.position + *run.loop;
    }
    return place.trail;
  }

  void show_run(const Claim& claim, Place place) {
    shown_ = true;
    const StateId start = state_at(place);
    const AcceptedRun run = find_run(claim.formula, {&start, 1});
    const std::string note =
        fmt::format("why {} {} there", to_string(claim.formula), claim.value ? "holds" : "fails");
    const std::size_t trail = attach(run, place, note);

    // Each subformula is explained once, where the run last relies on it.
    const Automaton& automaton = labeller_.workbench().quest(claim.formula).automaton;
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
    std::vector<StateId> states = graph_.states.ancestry(state);
    link.path = from.trail;
    link.position = from.position;
    link.own_position = states.size() - 1;
    const Place place{trails_.size(), link.own_position};
    trails_.push_back({std::move(states), {}, std::move(link), std::move(note)});
    shown_ = true;
    return place;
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
        place = add_path_to(hop.state, place, {.agents = hop.agents},
                            last ? fmt::format("{} is false there", to_string(known)) : "");
      }
    }
    show({known, false}, place);
  }

  void show_breach(const Formula& formula, Place place) {
    const Formula& duty = formula.operand(1);
    const StateId nearest =
        (states_against(duty) & labeller_.label(formula.operand(0)).sure).first();
    const std::string note =
        fmt::format("{} is green there, but {} is false", formula.label(), to_string(duty));
    show({duty, false}, add_path_to(nearest, place, {.unrelated = true}, note));
  }

  Labeller& labeller_;
  const Graph& graph_;
  std::vector<Trail> trails_;
  Evidence evidence_;
  bool shown_ = false;
};

}  // namespace

std::optional<Evidence> explain(Labeller& labeller, const Formula& formula, bool value) {
  return Explainer(labeller).run({formula, value});
}

}  // namespace doxa::explicit_engine
