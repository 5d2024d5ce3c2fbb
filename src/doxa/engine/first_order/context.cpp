#include "doxa/engine/first_order/context.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::first_order_engine {
namespace {

const StateSpace& counted_space(const RelationalSpace& space, const Task& task) {
  return task.options.reduce ? space.classes() : space;
}

}  // namespace

Context::Context(const RelationalSpace& space, const Task& task)
    : space_(space),
      budget_(task.budget),
      stepper_(space.relational_stepper(task.options.reduce)),
      sparse_(task.options.reduce && !task.properties.empty() ? space.sparse_classes() : nullptr),
      explorer_(sparse_ ? *sparse_ : counted_space(space, task),
                explicit_engine::Explorer::Keep::States, task.options.threads, task.budget),
      listed_(1, false, &task.budget) {}

const Context::Steps& Context::steps_from(Word packed) {
  if (const auto known = steps_.find(packed); known != steps_.end()) {
    return known->second;
  }
  listed_.clear();
  stepper_->expand(&packed, listed_);
  Steps steps{.complete = listed_.is_complete()};
  for (std::size_t i = 0; i < listed_.size(); ++i) {
    const Word target = *listed_[i];
    listed_already_.resize(std::max<std::size_t>(listed_already_.size(), target + 1));
    if (!listed_already_[target]) {
      listed_already_[target] = true;
      steps.targets.push_back(target);
    }
  }
  for (const Word target : steps.targets) {
    listed_already_[target] = false;
  }
  steps.targets.shrink_to_fit();
  has_met_stop_ = has_met_stop_ || (steps.complete && steps.targets.empty());
  return steps_.emplace(packed, std::move(steps)).first->second;
}

SlotSet Context::free_slots(const Formula& formula) {
  if (const auto known = free_slots_.find(formula); known != free_slots_.end()) {
    return known->second;
  }
  SlotSet inside = 0;
  for (const Formula& operand : formula.operands()) {
    inside |= free_slots(operand);
  }
  const SlotSet named = space_.slots_named(formula);
  return free_slots_[formula] = is_quantifier(formula.op()) ? inside & ~named : inside | named;
}

void Context::note_types(const Scene& scene, SlotSet slots, SlotTypes& types) const {
  for (unsigned slot = 0; slot < slot_count; ++slot) {
    if ((slots >> slot & 1) != 0) {
      const unsigned type = space_.type_of(scene.assignment[slot]);
      if (!contains(types[slot], type)) {
        types[slot].push_back(type);
      }
    }
  }
}

void Context::for_each_scene(Word state, const SlotTypes& types,
                             const std::function<void(const Scene&)>& visit) {
  Scene scene{state};
  extend_scene(scene, 0, types, visit);
}

void Context::extend_scene(Scene& scene, unsigned slot, const SlotTypes& types,
                           const std::function<void(const Scene&)>& visit) {
  while (slot < slot_count && types[slot].empty()) {
    ++slot;
  }
  if (slot == slot_count) {
    return visit(scene);
  }
  budget_.check();
  std::vector<Individual> candidates;
  for (const unsigned type : types[slot]) {
    stepper_->add_candidates(scene, type, candidates);
  }
  for (const Individual who : candidates) {
    scene.assignment[slot] = who;
    extend_scene(scene, slot + 1, types, visit);
  }
  scene.assignment[slot] = nobody;
}

std::vector<Word> Context::concrete_run(const std::vector<Word>& classes) {
  std::vector<Word> run;
  run.reserve(classes.size());
  for (const Word next : classes) {
    run.push_back(run.empty() ? next : stepper_->follow({run.back()}, 0, next));
  }
  return run;
}

std::vector<Word> Context::concrete_run_to(StateId state) {
  const auto class_of = [&](StateId ancestor) { return *explorer_.store()[ancestor]; };
  return concrete_run(transformed(explorer_.store().ancestry(state), class_of));
}

}  // namespace doxa::first_order_engine
