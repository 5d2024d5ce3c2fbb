// Turns a labelled formula into a tree of runs (Clarke, Jha, Lu and Veith, LICS 2002). The formula
// is walked from the outside in, at a place on a path. An operator that some run makes true extends
// the path with that run, or starts a linked one if the path already goes on. A reader needs each
// subformula explained once. The proof needs it wherever a run relies on it, and needs finite runs
// to go on: those claims are put off, and become support as far as the engine can afford.
#pragma once

#include <algorithm>
#include <map>

#include "doxa/logic/path_automaton.hpp"
#include "doxa/logic/printer.hpp"
#include "doxa/model/evidence.hpp"
#include "doxa/model/relational.hpp"

namespace doxa {

struct Claim {
  Formula formula;
  bool value = true;
};

/// The claims about its operands from which a connective's value may follow.
struct Premises {
  std::vector<Claim> claims;  ///< The easiest to show first. For an equivalence, both values.
  bool one_suffices = false;
};

Premises premises_of(const Claim& claim);
/// Whether some run from the state is what makes the claim true.
bool needs_run(const Claim& claim);
/// Whether it takes a further path, or a strategy if those count, to show the claim.
bool needs_evidence(const Claim& claim, bool counts_strategies = false);

/// A run that an automaton accepts.
template <typename Node>
struct RunOf {
  /// A literal that the automaton relied on.
  struct Reliance {
    std::size_t position = 0;
    Automaton::Literal literal;
  };

  std::vector<Node> states;
  std::optional<std::size_t> loop;
  std::vector<Reliance> reliances;
};

/// `Node` is the engine's own kind of state.
template <typename Node>
class Explainer {
 public:
  virtual ~Explainer() = default;

 protected:
  struct Place {
    std::size_t branch = 0;
    std::size_t position = 0;
    SlotValues assignment{};
  };

  struct Branch {
    std::vector<Node> nodes;
    Path path = {};  ///< Without its states.
  };

  /// A path from an initial state to one that `agents` cannot tell from the state before.
  struct Hop {
    std::vector<Node> nodes;
    std::vector<AgentId> agents;
  };

  Explainer(PathAutomata& automata, bool is_fair, bool stops_repeat)
      : automata_(automata), is_fair_(is_fair), stops_repeat_(stops_repeat) {}

  /// Whether the claim is surely true at the place. A node that is a set shrinks to where it is.
  virtual bool narrow(const Claim& claim, const Place& place) = 0;
  virtual RunOf<Node> find_run(const Formula& temporal, const Place& place) = 0;
  /// The way to a state that refutes a knowledge or an obligation. Empty if the place itself does.
  virtual std::vector<Hop> find_hops(const Formula& formula, const Place& place) = 0;
  /// For a claim that a coalition can force something, or one with a first-order quantifier.
  virtual void show_other(const Claim& claim, const Place& place) = 0;
  virtual std::vector<State> states_of(const std::vector<Node>& nodes) = 0;

  /// Explains the claim at the end of `nodes`. Returns whether a run or a strategy came of that.
  bool begin(const Claim& claim, std::vector<Node> nodes) {
    const Place place{0, nodes.size() - 1};
    branches_.push_back({std::move(nodes)});
    show(claim, place);
    if (is_fair_) {
      defer_continuation(place);
    }
    return has_run_ || evidence_.strategy;
  }

  /// Sees to at most this many of the claims that were put off. May be left by an exception.
  void add_support(std::size_t most) {
    is_supporting_ = true;
    for (; supported_ < std::min(deferred_.size(), most); ++supported_) {
      if (const Deferred next = deferred_[supported_]; !is_met(next)) {
        show(next.claim, next.place);
      }
    }
  }

  Evidence finish() {
    for (const Deferred& left : std::span(deferred_).subspan(supported_)) {
      (left.is_continuation ? evidence_.omits.continuations : evidence_.omits.side_runs) |=
          !is_met(left);
    }
    for (const Branch& branch : branches_) {
      evidence_.paths.emplace_back(branch.path).states = states_of(branch.nodes);
    }
    return std::move(evidence_);
  }

  void show(const Claim& claim, const Place& place) {
    const Op op = claim.formula.op();
    if (claim.formula.is_propositional()) {
      return;
    }
    if (!is_supporting_ && branches_.size() >= most_paths_told) {
      defer(claim, place);
    } else if (needs_run(claim)) {
      show_run(claim, place);
    } else if ((is_knowledge(op) || op == Op::Obliged) && !claim.value) {
      show_hops(claim.formula, place);
    } else if (is_quantifier(op) ||
               (op == Op::CanForce && claim.value && !is_supporting_ && !evidence_.strategy)) {
      show_other(claim, place);
    } else {
      show_premises(claim, place);
    }
  }

  void defer(const Claim& claim, const Place& place) {
    if (needs_evidence(claim)) {
      deferred_.push_back({claim, place});
    }
  }

  Node& node_at(const Place& place) { return branches_[place.branch].nodes[place.position]; }
  std::span<Branch> branches() { return branches_; }
  bool is_supporting() const { return is_supporting_; }
  void set_strategy(Strategy strategy, const Claim& claim) {
    if (!strategy.rules.empty()) {
      evidence_.strategy.emplace(std::move(strategy)).goal = to_string(claim.formula);
    }
  }

 private:
  struct Deferred {
    Claim claim;
    Place place;
    bool is_continuation = false;
  };

  void defer_continuation(const Place& place) {
    deferred_.push_back({{endless_formula()}, place, true});
  }
  bool is_met(const Deferred& deferred) const {
    return deferred.is_continuation && branches_[deferred.place.branch].path.loop;
  }

  void show_premises(const Claim& claim, const Place& place) {
    const Premises premises = premises_of(claim);
    for (const Claim& premise : premises.claims) {
      if (narrow(premise, place)) {
        show(premise, place);
        if (premises.one_suffices) {
          return;
        }
      }
    }
  }

  /// Goes on from `place` with `run`, which starts in the state there. Returns where it now starts.
  Place attach(const RunOf<Node>& run, Place place, const Claim& claim) {
    node_at(place) = run.states.front();
    if (run.states.size() == 1 && !run.loop) {
      return place;
    }
    if (const Branch& from = branches_[place.branch]; is_supporting_) {
      place = {branches_.size(), 0, place.assignment};
      branches_.push_back({{}, {.is_support = true}});
    } else if (from.path.loop || place.position + 1 < from.nodes.size()) {
      const Path::Link link{place.branch, place.position, place.position};
      const std::string note =
          "why " + to_string(claim.formula) + (claim.value ? " holds" : " fails") + " there";
      place.branch = branches_.size();
      branches_.push_back({from.nodes, {.link = link, .note = note}});
    }
    Branch& holder = branches_[place.branch];
    holder.nodes.resize(place.position);
    holder.nodes.insert(holder.nodes.end(), run.states.begin(), run.states.end());
    if (run.loop) {
      holder.path.loop = place.position + *run.loop;
    }
    return place;
  }

  void show_run(const Claim& claim, const Place& from) {
    const PathAutomaton& automaton = automata_.of(claim.formula);
    const RunOf<Node> run = find_run(claim.formula, from);
    const Place start = attach(run, from, claim);
    const auto place_of = [&](std::size_t position) {
      return Place{start.branch, start.position + position, start.assignment};
    };
    has_run_ = true;
    if (!run.loop && (is_fair_ || !(automaton.prefix_suffices || stops_repeat_))) {
      defer_continuation(place_of(run.states.size() - 1));
    }
    // Each subformula is told once, where the run last relies on it.
    std::map<Automaton::Literal, bool> needs_more;
    for (auto reliance = run.reliances.rbegin(); reliance != run.reliances.rend(); ++reliance) {
      const auto [position, literal] = *reliance;
      const auto [entry, is_last] = needs_more.try_emplace(literal, true);
      if (!entry->second) {
        continue;
      }
      const Claim part{automaton.propositions[literal.proposition], literal.positive};
      entry->second = needs_evidence(part);
      is_last && !is_supporting_ ? show(part, place_of(position)) : defer(part, place_of(position));
    }
  }

  void show_hops(const Formula& formula, Place place) {
    const Formula& denied = formula.operands().back();
    const bool is_breach = formula.op() == Op::Obliged;
    std::vector<Hop> hops = find_hops(formula, place);
    for (Hop& hop : hops) {
      const Place end{branches_.size(), hop.nodes.size() - 1, place.assignment};
      Path path{.is_support = is_supporting_};
      if (!is_supporting_) {
        path.link = {place.branch, place.position, end.position, hop.agents, is_breach};
      }
      if (&hop == &hops.back()) {
        path.note =
            is_breach ? formula.label() + " is green there, but " + to_string(denied) + " is false"
                      : to_string(denied) + " is false there";
      }
      branches_.push_back({std::move(hop.nodes), std::move(path)});
      has_run_ = true;
      place = end;
      if (is_fair_) {
        defer_continuation(place);
      }
    }
    show({denied, false}, place);
  }

  PathAutomata& automata_;
  bool is_fair_;
  bool stops_repeat_;
  std::vector<Branch> branches_;
  std::vector<Deferred> deferred_;
  std::size_t supported_ = 0;
  Evidence evidence_;
  bool has_run_ = false;
  bool is_supporting_ = false;
};

}  // namespace doxa
