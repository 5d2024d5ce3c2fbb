// A lasso is found as by Clarke, Grumberg, McMillan and Zhao (1995): from a node that starts an
// accepted cycle, make a tour of the acceptance sets and try to come back. If that fails, the tour
// has left its strongly connected component for a lower one, so trying again from there must end.

#include "doxa/engine/bdd/checking/run.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/bdd/diagram/manager.hpp"

namespace doxa::bdd_engine {
namespace {

constexpr std::uint64_t least_work_for_stem = 1 << 22;

class RunFinder {
 public:
  explicit RunFinder(Product& product)
      : product_(product), region_(product.region()), symbols_(region_.machine().symbols()) {}

  Run from(const Bdd& starts) {
    Nodes origin(product_.phases());
    origin[0] = starts & product_.accepting()[0];
    Nodes ends = product_.cycling();
    for (std::size_t phase = 0; phase < ends.size(); ++phase) {
      ends[phase] |= product_.finish()[phase];
    }
    Steps stem = search(origin, ends, product_.accepting(), false);
    if (stem.back().state.within(product_.finish()[stem.back().phase])) {
      stem.back().arc = arc_where(product_, stem.back(), &Product::Arc::finishes);
      return {std::move(stem), std::nullopt};
    }

    // The tours lead to the cycle too, and will do where the shortest way is hard to find.
    const std::size_t before_tours = stem.size();
    Steps cycle = cycle_below(stem);
    const auto shorten = [&] {
      stem = search(origin, nodes_of(cycle), product_.accepting(), false);
    };
    if (stem.size() > before_tours && finishes_within(least_work_for_stem + work_done(), shorten)) {
      const auto is_entry = [&](const Run::Step& step) { return same_node(step, stem.back()); };
      std::ranges::rotate(cycle, std::ranges::find_if(cycle, is_entry));
    }
    stem.pop_back();
    const std::size_t loop = stem.size();
    append_all(stem, cycle);
    return {std::move(stem), loop};
  }

  template <typename Predicate>
  static const Product::Arc* arc_where(const Product& product, const Run::Step& step,
                                       const Predicate& wanted) {
    for (const Product::Arc& arc : product.arcs_from(step.phase)) {
      if (std::invoke(wanted, arc) && step.state.within(arc.guard)) {
        return &arc;
      }
    }
    throw InternalError("no edge of the automaton reads a state of its own run");
  }

 private:
  using Nodes = Product::Nodes;
  using Steps = std::vector<Run::Step>;

  static bool same_node(const Run::Step& left, const Run::Step& right) {
    return left.state == right.state && left.phase == right.phase;
  }

  Nodes nodes_of(std::span<const Run::Step> steps) const {
    Nodes nodes(product_.phases());
    for (const Run::Step& step : steps) {
      nodes[step.phase] |= step.state;
    }
    return nodes;
  }

  static bool follows(const Product::Arc& arc, bool only_cycles) {
    return only_cycles ? arc.on_cycle : !arc.finishes;
  }

  Nodes successors(const Nodes& nodes, bool only_cycles) const {
    Nodes leaving(nodes.size());
    for (std::uint32_t phase = 0; phase < nodes.size(); ++phase) {
      for (const Product::Arc& arc : product_.arcs_from(phase)) {
        if (follows(arc, only_cycles)) {
          leaving[arc.target()] |= nodes[phase] & arc.guard;
        }
      }
    }
    for (Bdd& states : leaving) {
      states = region_.step(states, Direction::Forward);
    }
    return leaving;
  }

  Run::Step predecessor(const Run::Step& step, const Nodes& layer, bool only_cycles) const {
    const Bdd before = region_.step(step.state, Direction::Backward);
    for (std::uint32_t phase = 0; phase < layer.size(); ++phase) {
      for (const Product::Arc& arc : product_.arcs_from(phase)) {
        if (follows(arc, only_cycles) && arc.target() == step.phase) {
          if (const Bdd found = before & layer[phase] & arc.guard; !found.empty()) {
            return {symbols_.pick(found), phase, &arc};
          }
        }
      }
    }
    throw InternalError("a node of a search has no predecessor in the layer before");
  }

  /// A shortest way from `origin` to `targets` within `bounds`. Its last step has no arc yet.
  Steps search(const Nodes& origin, const Nodes& targets, const Nodes& bounds,
               bool only_cycles) const {
    std::vector<Nodes> layers{origin};
    Nodes seen = origin;
    while (!std::ranges::all_of(layers.back(), &Bdd::empty)) {
      for (std::uint32_t phase = 0; phase < seen.size(); ++phase) {
        if (layers.back()[phase].meets(targets[phase])) {
          Steps steps{{symbols_.pick(layers.back()[phase] & targets[phase]), phase}};
          for (layers.pop_back(); !layers.empty(); layers.pop_back()) {
            steps.push_back(predecessor(steps.back(), layers.back(), only_cycles));
          }
          std::ranges::reverse(steps);
          return steps;
        }
      }
      Nodes next = successors(layers.back(), only_cycles);
      for (std::size_t phase = 0; phase < seen.size(); ++phase) {
        next[phase] = (next[phase] & bounds[phase]) - seen[phase];
        seen[phase] |= next[phase];
      }
      layers.push_back(std::move(next));
    }
    throw InternalError("the search for an accepted run came to nothing");
  }

  void extend_to(Steps& steps, const Nodes& targets) const {
    const Steps more = search(nodes_of({&steps.back(), 1}), targets, product_.cycling(), true);
    steps.pop_back();
    append_all(steps, more);
  }

  /// Adds a step in the acceptance set: back to the first node if it can, or else on the spot.
  void visit_acceptance_set(Steps& steps, const Product::AcceptanceSet& acceptance) const {
    const Bdd next = region_.step(steps.back().state, Direction::Forward);
    const Nodes& cycling = product_.cycling();
    const Product::Arc* arc = arc_where(product_, steps.back(), [&](const Product::Arc& candidate) {
      return acceptance.suits(candidate) && next.meets(cycling[candidate.target()]);
    });
    Bdd options = next & cycling[arc->target()];
    for (const Bdd& preferred : {steps.front().state, steps.back().state}) {
      options = preferred.within(options) ? preferred : options;
    }
    steps.back().arc = arc;
    steps.push_back({symbols_.pick(options), arc->target()});
  }

  /// At least one step from `start`, on which every acceptance set is visited.
  Steps tour(const Run::Step& start) {
    Steps steps{start};
    const std::vector<Product::AcceptanceSet>& acceptances = product_.acceptances();
    for (std::size_t i = 0; i < acceptances.size(); ++i) {
      if (ready_.size() == i) {
        ready_.push_back(product_.ready_for(acceptances[i], product_.cycling()));
      }
      const auto visits_it = [&](const Run::Step& step) {
        return acceptances[i].suits(*step.arc) && step.state.within(acceptances[i].states);
      };
      if (std::none_of(steps.begin(), steps.end() - 1, visits_it)) {
        extend_to(steps, ready_[i]);
        visit_acceptance_set(steps, acceptances[i]);
      }
    }
    if (steps.size() == 1) {
      visit_acceptance_set(steps, {});
    }
    return steps;
  }

  /// An accepted cycle through the end of `stem`, which is made longer if need be. The test for a
  /// way back costs more than a tour, so it is made ever more seldom.
  Steps cycle_below(Steps& stem) {
    for (std::size_t tours = 1;; ++tours) {
      const Run::Step start = stem.back();
      Steps steps = tour(start);
      const Nodes home = nodes_of({&start, 1});
      const Run::Step& end = steps.back();
      const bool tests = (tours & (tours - 1)) == 0;
      if (same_node(end, start) || (tests && end.state.within(product_.leading_to(
                                                 home, product_.cycling(), true)[end.phase]))) {
        extend_to(steps, home);
        steps.pop_back();
        return steps;
      }
      stem.pop_back();
      append_all(stem, steps);
    }
  }

  Product& product_;
  const Region& region_;
  const Symbols& symbols_;
  std::vector<Nodes> ready_;
};

}  // namespace

Run find_run(Product& product, const Bdd& starts) {
  return RunFinder(product).from(starts);
}

Run find_plain_run(const Product& product) {
  Run run;
  const Walk walk = product.region().machine().walk_to(product.finish()[0]);
  for (const Bdd& state : walk) {
    const bool last = &state == &walk.back();
    Run::Step& step = run.steps.emplace_back(Run::Step{state});
    step.arc = RunFinder::arc_where(product, step,
                                    [&](const Product::Arc& arc) { return arc.finishes == last; });
  }
  return run;
}

}  // namespace doxa::bdd_engine
