// The relational view. A scene is packed by adding a pin for each variable to the state's tuples,
// so that the canonical form of a state with an assignment is just the canonical form of a state.

#include "doxa/base/vectors.hpp"
#include "doxa/lang/omas/stepper.hpp"

namespace doxa::omas {
namespace {

void add_pins(const SlotValues& assignment, SlotSet slots, Tuples& tuples) {
  for (unsigned slot = 0; slot < slot_count; ++slot) {
    if ((slots >> slot & 1) != 0) {
      tuples.emplace_back(first_pin + slot, assignment[slot]);
    }
  }
}

/// Extends `renaming`, which is one-to-one, to `who`, and keeps its name if that is free.
void extend_to(Individual who, Renaming& renaming, IndividualSet& images) {
  if (renaming[who] != nobody) {
    return;
  }
  Individual name = who;
  for (unsigned index = 0; images[name]; ++index) {
    name = individual(type_of(who), index);
  }
  renaming[who] = name;
  images.set(name);
}

}  // namespace

std::vector<Individual> OpenStepper::range(Word state, const Formula& quantifier) {
  const TypeSet types = Variable::bound_by(quantifier).types;
  std::vector<Individual> range = enter(state).domain();
  std::erase_if(range, [&](Individual who) { return !has_type(types, type_of(who)); });
  return range;
}

bool OpenStepper::satisfies(Scene& scene, const Formula& formula, Budget* budget) {
  return enter(scene.state).holds(formula, scene.assignment, budget);
}

Individual OpenStepper::active_agent(const Scene& scene, AgentId agent) {
  const Individual who = term_of_agent(agent).under(scene.assignment);
  return enter(scene.state).is_active(who) ? who : nobody;
}

void OpenStepper::add_candidates(const Scene& scene, unsigned type, std::vector<Individual>& all) {
  const Situation& situation = enter(scene.state);
  const auto has_this_type = [&](Individual who) { return type_of(who) == type; };
  std::ranges::copy_if(situation.known(), std::back_inserter(all), has_this_type);
  const auto is_absent = [&](Individual who) {
    return has_this_type(who) && !situation.is_known(who);
  };
  if (!reduce_) {
    std::ranges::copy_if(stock_, std::back_inserter(all), is_absent);
    return;
  }
  for (const Individual who : scene.assignment) {
    if (is_absent(who) && !contains(all, who)) {
      all.push_back(who);
    }
  }
  for (unsigned index = 0; index < names_per_type; ++index) {
    if (const Individual name = individual(type, index);
        is_absent(name) && !contains(scene.assignment, name)) {
      return all.push_back(name);
    }
  }
}

Tuples OpenStepper::pinned_state(const Scene& scene, SlotSet slots) {
  Tuples tuples = table_[scene.state];
  std::erase_if(tuples, [](Tuple tuple) { return tuple.is_pin(); });
  add_pins(scene.assignment, slots, tuples);
  std::ranges::sort(tuples);
  return tuples;
}

Word OpenStepper::without_pins(Tuples tuples) {
  std::erase_if(tuples, [](Tuple tuple) { return tuple.is_pin(); });
  return table_.add(tuples);
}

Word OpenStepper::pack(const Scene& scene, SlotSet slots) {
  const Tuples tuples = pinned_state(scene, slots);
  return reduce_ ? class_of(tuples) : table_.add(tuples);
}

Scene OpenStepper::unpack(Word packed) {
  Scene scene{packed};
  for (const Tuple tuple : table_[packed]) {
    if (tuple.is_pin()) {
      scene.assignment[tuple.relation() - first_pin] = tuple[0];
    }
  }
  return scene;
}

const Tuples& OpenStepper::pinned_view(const Scene& scene, SlotSet slots,
                                       std::span<const Individual> agents) {
  view_.clear();
  for (const Individual agent : agents) {
    enter(scene.state).add_view(agent, view_);
  }
  add_pins(scene.assignment, slots, view_);
  make_set(view_);
  return view_;
}

Word OpenStepper::pack_view(const Scene& scene, SlotSet slots, std::span<const Individual> agents) {
  const Word view = table_.add(pinned_view(scene, slots, agents));
  return reduce_ ? view_cache_.get(view, 0, [&] { return class_of(view_); }) : view;
}

Word OpenStepper::follow(const Scene& scene, SlotSet slots, Word next) {
  if (!reduce_) {
    return without_pins(table_[next]);
  }
  // Staying put, where that will do, keeps the names still and the loops short.
  const Word source = table_.add(pinned_state(scene, slots));
  const Word plain = without_pins(table_[source]);
  if (class_of(table_[source]) == next && find_moves(plain, plain)) {
    return plain;
  }
  enter(source);
  std::optional<Tuples> found;
  const std::size_t size = table_[next].size();
  planner_.plan_steps([] {},
                      [&](const EffectTree& tree) {
                        outcomes_.list_all(tree, [] {});
                        for (std::size_t i = 0; !found && i < outcomes_.size(); ++i) {
                          outcomes_.write(i, outcome_);
                          if (outcome_.size() == size) {
                            namer_.load(outcome_);
                            namer_.for_each_naming(
                                situation_.pinned_absent(), true, [&](const Tuples& named) {
                                  found = !found && class_of(named) == next ? named : found;
                                });
                          }
                        }
                        return !found;
                      });
  if (!found) {
    throw InternalError("a step between classes of states has no concrete step");
  }
  return without_pins(with_first_free_names(*found, situation_));
}

void OpenStepper::align(std::span<Word> run, const SlotValues& own, const Scene& model,
                        SlotSet slots, std::span<const AgentId> agents) {
  const auto canonical_names = [&](const Scene& scene) {
    std::vector<Individual> viewers =
        transformed(agents, [&](const AgentId agent) { return active_agent(scene, agent); });
    canonicaliser_.canonical(pinned_view(scene, slots, viewers));
    return canonicaliser_.last_renaming();
  };
  Renaming from_canonical;
  for (const auto& [who, canonical] : canonical_names(model)) {
    from_canonical[canonical] = who;
  }
  Renaming renaming;
  IndividualSet images;
  for (const auto& [who, canonical] : canonical_names({run.back(), own})) {
    renaming[who] = from_canonical(canonical);
    images.set(renaming[who]);
  }
  for (const Individual who : enter(table_.add({})).known()) {
    extend_to(who, renaming, images);
  }
  for (Word& state : run) {
    for (const Individual who : enter(state).domain()) {
      extend_to(who, renaming, images);
    }
    renaming.apply(situation_.tuples(), outcome_);
    state = table_.add(outcome_);
  }
}

}  // namespace doxa::omas
