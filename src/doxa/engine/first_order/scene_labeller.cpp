// Formulas are labelled on demand, from the outside in, for many scenes at once.
//
// Renaming a state together with an assignment changes no formula's value, so a temporal operator
// is decided on the graph of scenes packed with its free variables. That graph is exactly the
// quotient of the infinite system: a step may bring in a new individual, or bring back one that a
// variable still stands for.
//
// Two scenes whose views pack alike, variables included, can be renamed to look the same to the
// agent, and the reachable states are closed under renaming. So K is decided by going through every
// reachable class of states under every assignment, with absent individuals as well.
//
// Values are three: what hangs on a state beyond the bound, or beyond the effort, is Unknown.

#include "doxa/engine/first_order/scene_labeller.hpp"

#include <algorithm>
#include <bit>

#include "doxa/engine/explicit/labelling/component_search.hpp"
#include "doxa/model/truth.hpp"

namespace doxa::first_order_engine {
namespace {

using explicit_engine::Bound;
using explicit_engine::Bounds;
using explicit_engine::ComponentSearch;
using explicit_engine::Product;
using explicit_engine::StateSet;

Bounds bounds_of(const std::vector<Truth>& truths) {
  Bounds bounds{StateSet(truths.size()), StateSet(truths.size())};
  for (std::size_t i = 0; i < truths.size(); ++i) {
    if (truths[i] != Truth::False) {
      bounds.possible.insert(i);
    }
    if (truths[i] == Truth::True) {
      bounds.sure.insert(i);
    }
  }
  return bounds;
}

bool can_finish(const Automaton& automaton) {
  return std::ranges::any_of(automaton.edges, [&](const std::vector<Automaton::Edge>& edges) {
    return std::ranges::any_of(
        edges, [&](const Automaton::Edge& edge) { return edge.target == automaton.accept_all; });
  });
}

}  // namespace

unsigned slot_bound_by(const Formula& quantifier, const RelationalSpace& space) {
  return std::countr_zero(space.slots_named(quantifier));
}

/// A temporal operator's automaton beside a graph of scenes, with everything that it reads
/// labelled.
class SceneLabeller::Products {
 public:
  Products(SceneLabeller& labeller, const PathAutomaton& automaton, const SceneGraph& scenes)
      : graph_(scenes.graph()), automaton_(automaton) {
    std::vector<Scene> nodes;
    nodes.reserve(graph_.size());
    for (StateId node = 0; node < graph_.size(); ++node) {
      nodes.push_back(labeller.stepper_.unpack(scenes.packed(node)));
    }
    for (const Formula& proposition : automaton_.propositions) {
      propositions_.push_back(bounds_of(labeller.label(proposition, nodes)));
    }
    for (const Formula& condition : labeller.fairness_) {
      fairness_.push_back(bounds_of(labeller.without_fairness_->label(condition, nodes)));
    }
    if (labeller.fair_ != nullptr && !fairness_.empty()) {
      const Bounds dropped = ~bounds_of(labeller.fair_->existence(nodes));
      for (Bounds& condition : fairness_) {
        condition = condition | dropped;
      }
    }
    if (!can_finish(automaton_)) {
      may_finish_ = {StateSet(nodes.size()), StateSet(nodes.size())};
    } else {
      may_finish_ = bounds_of(automaton.prefix_suffices ? labeller.existence(nodes)
                                                        : labeller.label(endless_formula(), nodes));
    }
  }

  bool is_exact() const {
    return graph_.open.none() && may_finish_.is_exact() &&
           std::ranges::all_of(propositions_, &Bounds::is_exact) &&
           std::ranges::all_of(fairness_, &Bounds::is_exact);
  }

  Product operator[](Bound bound) const {
    const auto proposition = [&](std::size_t i) -> const Bounds& { return propositions_[i]; };
    return product_of(graph_, automaton_, proposition, may_finish_, fairness_, bound);
  }

  StateSet starts(Bound bound, Budget& budget) const {
    return ComponentSearch::accepted_starts((*this)[bound], graph_.size(), budget);
  }

 private:
  const explicit_engine::Graph& graph_;
  const Automaton& automaton_;
  std::vector<Bounds> propositions_;
  std::vector<Bounds> fairness_;
  Bounds may_finish_;
};

SceneLabeller::SceneLabeller(Context& context, std::vector<Formula> fairness)
    : context_(context), stepper_(context.stepper()), fairness_(std::move(fairness)) {
  if (!fairness_.empty()) {
    without_fairness_ = std::make_unique<SceneLabeller>(context, std::vector<Formula>());
  }
}

SceneLabeller::SceneLabeller(SceneLabeller& fair, bool stops_repeat)
    : SceneLabeller(fair.context_, fair.fairness_) {
  stops_repeat_ = stops_repeat;
  fair_ = &fair;
}

SceneLabeller::Truths SceneLabeller::existence(std::span<const Scene> scenes) {
  return fairness_.empty() || fair_ != nullptr ? Truths(scenes.size(), Truth::True)
                                               : label(endless_formula(), scenes);
}

SceneLabeller::Truths SceneLabeller::label(const Formula& formula, std::span<const Scene> scenes) {
  Truths truths;
  if (scenes.empty() || formula.is_first_order()) {
    for (Scene scene : scenes) {
      truths.push_back(truth_of(stepper_.satisfies(scene, formula, &context_.budget())));
    }
    return truths;
  }
  switch (formula.op()) {
    case Op::Not:
      truths = label(formula.operand(), scenes);
      std::ranges::transform(truths, truths.begin(), opposite);
      return truths;
    case Op::Iff:
      truths = label(formula.operand(0), scenes);
      std::ranges::transform(
          truths, label(formula.operand(1), scenes), truths.begin(), [](Truth left, Truth right) {
            return left == Truth::Unknown || right == Truth::Unknown ? Truth::Unknown
                                                                     : truth_of(left == right);
          });
      return truths;
    case Op::And:
    case Op::Or:
    case Op::Implies:
      return label_junction(formula, scenes);
    case Op::ForEvery:
    case Op::ForSome:
      return label_quantifier(formula, scenes);
    case Op::Knows:
    case Op::DistributedKnows:
      return label_knowledge(formula, scenes);
    default:
      return label_temporal(formula, scenes);
  }
}

// Each operand is labelled only where those before it leave the value open, the cheap ones first.
SceneLabeller::Truths SceneLabeller::label_junction(const Formula& formula,
                                                    std::span<const Scene> scenes) {
  const Truth decisive = truth_of(formula.op() != Op::And);
  std::vector<Formula> operands = formula.operands();
  if (formula.op() == Op::Implies) {
    operands[0] = negation(operands[0]);
  }
  std::ranges::stable_partition(operands, &Formula::is_first_order);
  Truths truths(scenes.size(), opposite(decisive));
  for (const Formula& operand : operands) {
    std::vector<Scene> open;
    for (std::size_t i = 0; i < scenes.size(); ++i) {
      if (truths[i] != decisive) {
        open.push_back(scenes[i]);
      }
    }
    const Truths values = label(operand, open);
    auto value = values.begin();
    for (Truth& truth : truths) {
      truth = truth == decisive ? truth : combine(truth, *value++, decisive);
    }
  }
  return truths;
}

SceneLabeller::Truths SceneLabeller::label_quantifier(const Formula& formula,
                                                      std::span<const Scene> scenes) {
  const unsigned slot = slot_bound_by(formula, context_.space());
  std::vector<Scene> instances;
  std::vector<std::size_t> ends;
  for (Scene scene : scenes) {
    context_.budget().check();
    for (const Individual who : stepper_.range(scene.state, formula)) {
      scene.assignment[slot] = who;
      instances.push_back(scene);
    }
    ends.push_back(instances.size());
  }
  const Truths values = label(formula.operand(), instances);
  const Truth decisive = truth_of(formula.op() == Op::ForSome);
  Truths truths(scenes.size(), opposite(decisive));
  for (std::size_t i = 0, instance = 0; i < scenes.size(); ++i) {
    for (; instance < ends[i]; ++instance) {
      truths[i] = combine(truths[i], values[instance], decisive);
    }
  }
  return truths;
}

SceneLabeller::Truths SceneLabeller::label_temporal(const Formula& formula,
                                                    std::span<const Scene> scenes) {
  const SlotSet slots = context_.free_slots(formula);
  Truths& settled = temporal_[formula];
  const auto value_in = [&](Word packed) -> Truth& {
    settled.resize(std::max<std::size_t>(settled.size(), packed + 1), Truth::Unknown);
    return settled[packed];
  };
  std::vector<Word> asked;
  std::vector<Word> roots;
  for (const Scene& scene : scenes) {
    context_.budget().check();
    if (value_in(asked.emplace_back(stepper_.pack(scene, slots))) == Truth::Unknown) {
      roots.push_back(asked.back());
    }
  }
  if (!roots.empty()) {
    const PathAutomaton& automaton = context_.automata().of(formula);
    const SceneGraph graph(roots, stops_repeat_, context_);
    const Products products(*this, automaton, graph);
    const StateSet sure = products.starts(Bound::Sure, context_.budget());
    const StateSet possible =
        products.is_exact() ? sure : products.starts(Bound::Possible, context_.budget());
    for (StateId node = 0; node < graph.graph().size(); ++node) {
      if (sure[node] == possible[node]) {
        value_in(graph.packed(node)) = truth_of(sure[node] != automaton.denied);
      }
    }
  }
  Truths truths(scenes.size());
  std::ranges::transform(asked, truths.begin(), value_in);
  return truths;
}

RunOf<Word> SceneLabeller::witness(const Formula& temporal, const Scene& scene) {
  const Word root = stepper_.pack(scene, context_.free_slots(temporal));
  const StateId start = 0;
  for (std::size_t effort = 1;; effort *= 4) {
    context_.set_effort(effort);
    const SceneGraph graph({&root, 1}, stops_repeat_, context_);
    const Product product = Products(*this, context_.automata().of(temporal), graph)[Bound::Sure];
    if (ComponentSearch(product, ComponentSearch::Aim::Decide, context_.budget()).search(start)) {
      RunOf<Word> run = find_accepted_run(product, {&start, 1}, context_.budget());
      for (Word& node : run.states) {
        node = graph.packed(node);
      }
      return run;
    }
    if (!context_.fell_short()) {
      throw InternalError("no run was found for a temporal operator that has one");
    }
  }
}

std::vector<Individual> SceneLabeller::knowers(const Formula& knowledge, const Scene& scene) {
  std::vector<Individual> agents;
  for (const AgentId agent : knowledge.agents()) {
    const Individual who = stepper_.active_agent(scene, agent);
    if (who == nobody) {
      return {};
    }
    agents.push_back(who);
  }
  return agents;
}

SceneLabeller::Truths SceneLabeller::label_knowledge(const Formula& formula,
                                                     std::span<const Scene> scenes) {
  const SlotSet slots = context_.free_slots(formula);
  ViewClasses& settled = knowledge_[formula];
  ViewClasses unsettled;
  Context::SlotTypes types;
  std::vector<std::optional<Word>> views(scenes.size());
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    context_.budget().check();
    if (const std::vector<Individual> agents = knowers(formula, scenes[i]); !agents.empty()) {
      views[i] = stepper_.pack_view(scenes[i], slots, agents);
      if (!settled.contains(*views[i]) && unsettled.try_emplace(*views[i]).second) {
        context_.note_types(scenes[i], slots, types);
      }
    }
  }
  if (!unsettled.empty()) {
    settle_views(formula, types, unsettled);
    std::erase_if(unsettled,
                  [](const auto& entry) { return entry.second.known == Truth::Unknown; });
    settled.merge(unsettled);
  }
  Truths truths(scenes.size(), Truth::True);  // An agent that is not active knows everything.
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    if (views[i]) {
      const auto found = settled.find(*views[i]);
      truths[i] = found == settled.end() ? Truth::Unknown : found->second.known;
    }
  }
  return truths;
}

void SceneLabeller::settle_views(const Formula& formula, const Context::SlotTypes& types,
                                 ViewClasses& views) {
  constexpr std::size_t largest_batch = std::size_t{1} << 20;
  const explicit_engine::Explorer& explorer = context_.explorer();
  const explicit_engine::StateStore& store = explorer.store();
  const std::size_t count = explorer.finished() ? store.size() : context_.afford(store.size());
  const SlotSet slots = context_.free_slots(formula);
  for (auto& [view, status] : views) {
    status.known = explorer.is_complete() ? Truth::True : Truth::Unknown;
  }

  std::size_t unrefuted = views.size();
  std::size_t batch_size = 256;
  for (StateId state = 0; state < count && unrefuted > 0;) {
    std::vector<Scene> batch;
    std::vector<std::pair<StateId, ViewClass*>> origins;
    for (; state < count && batch.size() < batch_size; ++state) {
      context_.budget().check();
      context_.for_each_scene(*store[state], types, [&](const Scene& scene) {
        const std::vector<Individual> agents = knowers(formula, scene);
        const auto found =
            agents.empty() ? views.end() : views.find(stepper_.pack_view(scene, slots, agents));
        if (found != views.end() && found->second.known != Truth::False) {
          batch.push_back(scene);
          origins.emplace_back(state, &found->second);
        }
      });
    }
    batch_size = std::min(16 * batch_size, largest_batch);

    const Truths values = label(formula.operand(), batch);
    const Truths exists = existence(batch);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      ViewClass& status = *origins[i].second;
      const Truth harmless = combine(values[i], opposite(exists[i]), Truth::True);
      if (harmless == Truth::False && status.known != Truth::False) {
        status.doubt = {origins[i].first, batch[i].assignment};
        --unrefuted;
      }
      status.known = combine(status.known, harmless, Truth::False);
    }
  }
}

SceneLabeller::Alternative SceneLabeller::doubt(const Formula& knowledge, const Scene& scene) {
  const Word view =
      stepper_.pack_view(scene, context_.free_slots(knowledge), knowers(knowledge, scene));
  return knowledge_.at(knowledge).at(view).doubt;
}

}  // namespace doxa::first_order_engine
