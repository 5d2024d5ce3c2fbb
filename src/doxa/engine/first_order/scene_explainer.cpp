// Explains at a concrete state, with concrete individuals for the variables. The labeller's runs
// are of packed scenes, whose names change from step to step; each is followed again with the
// names held still.

#include "doxa/engine/first_order/scene_explainer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "doxa/model/explainer.hpp"

namespace doxa::first_order_engine {
namespace {

class SceneExplainer {
 public:
  SceneExplainer(SceneLabeller& labeller, Context& context)
      : labeller_(labeller),
        context_(context),
        stepper_(context.stepper()),
        concrete_(context.space().stepper()) {}

  std::optional<Evidence> explain(const Formula& formula, bool value, StateId state) {
    show(formula, value, {trails_.begin_with(context_.concrete_run_to(state))});
    if (value && !shown_) {
      return std::nullopt;
    }
    return Evidence{trails_.paths(path_of)};
  }

 private:
  using Trail = Trails<Word>::Trail;

  struct Place : TrailPlace {
    SlotValues assignment{};
  };

  Scene scene_at(const Place& place) { return {trails_.state_at(place), place.assignment}; }

  bool has_value(const Formula& formula, bool value, const Place& place) {
    return labeller_.label(formula, scene_at(place)) == truth_of(value);
  }

  void add_note(const Place& place, const std::string& words) {
    std::string& note = trails_.all()[place.trail].note;
    note += note.empty() ? "" : "; ";
    note += words;
  }

  void show(const Formula& formula, bool value, const Place& place) {
    const Op op = formula.op();
    if (trails_.is_full() || formula.is_propositional()) {
      return;
    }
    if (is_temporal(op)) {
      if (context_.automata().of(formula).denied != value) {
        show_run(formula, value, place);
      }
    } else if (op == Op::ForEvery || op == Op::ForSome) {
      if (value == (op == Op::ForSome)) {
        show_instance(formula, value, place);
      }
    } else if (op == Op::Knows || op == Op::DistributedKnows) {
      if (!value) {
        show_doubt(formula, place);
      }
    } else {
      show_operands(formula, value, place);
    }
  }

  void show_operands(const Formula& formula, bool value, const Place& place) {
    Grounds reasons = grounds_of({formula, value});
    std::ranges::stable_partition(
        reasons.claims, [](const Claim& claim) { return claim.formula.is_first_order(); });
    for (const auto& [operand, operand_value] : reasons.claims) {
      if (has_value(operand, operand_value, place)) {
        show(operand, operand_value, place);
        if (reasons.one_suffices) {
          return;
        }
      }
    }
  }

  void show_instance(const Formula& quantifier, bool value, Place place) {
    const unsigned slot = slot_bound_by(quantifier, context_.space());
    for (const Individual who : stepper_.range(scene_at(place).state, quantifier)) {
      place.assignment[slot] = who;
      if (has_value(quantifier.operand(), value, place)) {
        const std::string& label = quantifier.label();
        const std::string when =
            place.position == 0 ? "" : fmt::format(" from step {}", place.position);
        add_note(place, fmt::format("{} is {}{}", label.substr(0, label.find(':')),
                                    context_.space().name_of(who), when));
        return show(quantifier.operand(), value, place);
      }
    }
  }

  /// A loop of packed scenes may come back with its names permuted, and is then gone round again.
  Trail follow(const SceneLabeller::Witness& witness, Scene scene, SlotSet slots) {
    Trail trail{{scene.state}};
    const auto go_through = [&](std::size_t first) {
      for (const Word next : std::span(witness.scenes).subspan(first)) {
        context_.budget().check();
        scene.state = trail.states.emplace_back(stepper_.follow(scene, slots, next));
      }
    };
    go_through(1);
    while (witness.run.loop) {
      const std::size_t lap = witness.scenes.size() - *witness.run.loop;
      for (std::size_t start = *witness.run.loop; start < trail.states.size(); start += lap) {
        if (concrete_->is_step(&scene.state, &trail.states[start])) {
          trail.loop = start;
          return trail;
        }
      }
      go_through(*witness.run.loop);
    }
    return trail;
  }

  void show_run(const Formula& formula, bool value, const Place& place) {
    shown_ = true;
    const Scene scene = scene_at(place);
    const SceneLabeller::Witness witness = labeller_.witness(formula, scene);
    const Trail run = follow(witness, scene, context_.free_slots(formula));
    const std::size_t trail = trails_.attach(run.states, run.loop, place, {formula, value});
    // Each subformula is explained once, where the run last relies on it.
    const Automaton& automaton = context_.automata().of(formula);
    std::set<Automaton::Literal> explained;
    for (std::size_t i = witness.run.reliances.size(); i-- > 0;) {
      const auto [position, literal] = witness.run.reliances[i];
      if (explained.insert(literal).second) {
        show(automaton.propositions[literal.proposition], literal.positive,
             {{trail, place.position + position}, place.assignment});
      }
    }
  }

  void show_doubt(const Formula& formula, const Place& place) {
    if (has_value(formula.operand(), false, place)) {
      return show(formula.operand(), false, place);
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
    const Path::Link link{.agents = {agents.begin(), agents.end()}};
    const Place there{trails_.link(std::move(run), place, link, doubt_note(formula.operand())),
                      place.assignment};
    shown_ = true;
    show(formula.operand(), false, there);
  }

  SceneLabeller& labeller_;
  Context& context_;
  RelationalStepper& stepper_;
  std::unique_ptr<Stepper> concrete_;
  Trails<Word> trails_;
  bool shown_ = false;
};

}  // namespace

std::optional<Evidence> explain_state(const Formula& formula, bool value, StateId state,
                                      SceneLabeller& labeller, Context& context) {
  return SceneExplainer(labeller, context).explain(formula, value, state);
}

Path path_of(const std::vector<Word>& run) {
  Path path;
  for (const Word state : run) {
    path.states.push_back({state});
  }
  return path;
}

}  // namespace doxa::first_order_engine
