// Explains at a concrete state, with concrete individuals for the variables. The labeller's runs
// are of packed scenes, whose names change from step to step; each is followed again with the
// names held still.

#include "doxa/engine/first_order/scene_explainer.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/labelling/explainer.hpp"

namespace doxa::first_order_engine {
namespace {

class SceneExplainer final : Explainer<Word> {
 public:
  SceneExplainer(SceneLabeller& labeller, Context& context)
      : Explainer(context.automata(), labeller.is_fair(), false),
        labeller_(labeller),
        context_(context),
        stepper_(context.stepper()),
        concrete_(context.space().stepper()) {}

  std::optional<Evidence> explain(const Claim& claim, StateId state) {
    if (!begin(claim, context_.concrete_run_to(state)) && claim.value) {
      return std::nullopt;
    }
    // A step between scenes costs far more than one in a graph.
    add_support(explicit_engine::affordable_searches(64 * context_.explorer().store().size()));
    return finish();
  }

 private:
  Scene scene_at(const Place& place) { return {node_at(place), place.assignment}; }

  bool narrow(const Claim& claim, const Place& place) override {
    return labeller_.label(claim.formula, scene_at(place)) == truth_of(claim.value);
  }

  void show_other(const Claim& claim, const Place& outer) override {
    const Formula& quantifier = claim.formula;
    const Claim instance{quantifier.operand(), claim.value};
    Place place = outer;
    for (const Individual who : stepper_.range(node_at(place), quantifier)) {
      place.assignment[slot_bound_by(quantifier, context_.space())] = who;
      if (claim.value != (quantifier.op() == Op::ForSome)) {
        defer(instance, place);
      } else if (narrow(instance, place)) {
        if (!is_supporting()) {
          std::string& note = branches()[place.branch].path.note;
          note +=
              fmt::format("{}{} is {}{}", note.empty() ? "" : "; ",
                          quantifier.label().substr(0, quantifier.label().find(':')),
                          context_.space().name_of(who),
                          place.position == 0 ? "" : fmt::format(" from step {}", place.position));
        }
        return show(instance, place);
      }
    }
  }

  /// A loop of packed scenes may come back with its names permuted, and is then gone round again.
  RunOf<Word> find_run(const Formula& temporal, const Place& place) override {
    Scene scene = scene_at(place);
    const RunOf<Word> packed = labeller_.witness(temporal, scene);
    RunOf<Word> run{{scene.state}};
    const auto go_through = [&](std::size_t first) {
      for (const Word next : std::span(packed.states).subspan(first)) {
        context_.budget().check();
        scene.state =
            run.states.emplace_back(stepper_.follow(scene, context_.free_slots(temporal), next));
      }
    };
    for (go_through(1); packed.loop; go_through(*packed.loop)) {
      const std::size_t lap = packed.states.size() - *packed.loop;
      for (std::size_t start = *packed.loop; start < run.states.size() && !run.loop; start += lap) {
        run.loop = concrete_->is_step(&scene.state, &run.states[start]) ? std::optional(start)
                                                                        : std::nullopt;
      }
      if (run.loop) {
        break;
      }
      for (const auto& [position, literal] : packed.reliances) {
        if (position >= *packed.loop) {
          run.reliances.push_back({run.states.size() + position - *packed.loop, literal});
        }
      }
    }
    // Those of the first round come last, so they are the ones that are told.
    append_all(run.reliances, packed.reliances);
    return run;
  }

  std::vector<Hop> find_hops(const Formula& formula, const Place& place) override {
    if (narrow({formula.operand(), false}, place)) {
      return {};
    }
    const Scene scene = scene_at(place);
    const SlotSet slots = context_.free_slots(formula);
    const SceneLabeller::Alternative doubt = labeller_.doubt(formula, scene);
    const Word wanted =
        stepper_.pack({*context_.explorer().store()[doubt.state], doubt.assignment}, slots);

    std::vector<Word> run = context_.concrete_run_to(doubt.state);
    Context::SlotTypes types;
    context_.note_types(scene, slots, types);
    std::optional<SlotValues> own;
    context_.for_each_scene(run.back(), types, [&](const Scene& candidate) {
      if (!own && stepper_.pack(candidate, slots) == wanted) {
        own = candidate.assignment;
      }
    });
    stepper_.align(run, own.value(), scene, slots, formula.agents());
    const std::vector<Individual> agents = labeller_.knowers(formula, scene);
    return {{std::move(run), {agents.begin(), agents.end()}}};
  }

  std::vector<State> states_of(const std::vector<Word>& nodes) override {
    return path_of(nodes).states;
  }

  SceneLabeller& labeller_;
  Context& context_;
  RelationalStepper& stepper_;
  std::unique_ptr<Stepper> concrete_;
};

}  // namespace

std::optional<Evidence> explain_state(const Formula& formula, bool value, StateId state,
                                      SceneLabeller& labeller, Context& context) {
  return SceneExplainer(labeller, context).explain({formula, value}, state);
}

Path path_of(const std::vector<Word>& run) {
  return {transformed(run, [](Word state) { return State{state}; })};
}

}  // namespace doxa::first_order_engine
