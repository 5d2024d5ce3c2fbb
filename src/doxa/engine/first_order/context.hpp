#pragma once

#include <functional>
#include <unordered_map>

#include "doxa/engine/explicit/search/explorer.hpp"
#include "doxa/logic/path_automaton.hpp"
#include "doxa/model/engine.hpp"
#include "doxa/model/relational.hpp"

namespace doxa::first_order_engine {

using explicit_engine::StateId;

/// What all parts of one check share: the reachable states, and the steps between packed scenes.
class Context {
 public:
  struct Steps {
    std::vector<Word> targets;  ///< Without repeats.
    bool complete = true;
  };

  Context(const RelationalSpace& space, const Task& task);

  const RelationalSpace& space() const { return space_; }
  RelationalStepper& stepper() { return *stepper_; }
  /// Finds the reachable states. It keeps no steps.
  explicit_engine::Explorer& explorer() { return explorer_; }
  /// False if the explorer skips steps that lead to no new state.
  bool counts_steps() const { return sparse_ == nullptr; }
  Budget& budget() const { return budget_; }

  const Steps& steps_from(Word packed);
  bool has_met_stop() const { return has_met_stop_; }
  PathAutomata& automata() { return automata_; }
  SlotSet free_slots(const Formula& formula);

  /// Visits `state` under each assignment to the slots that have types in `types`.
  using SlotTypes = std::array<std::vector<unsigned>, slot_count>;
  void for_each_scene(Word state, const SlotTypes& types,
                      const std::function<void(const Scene&)>& visit);
  void note_types(const Scene& scene, SlotSet slots, SlotTypes& types) const;

  /// A run of the relational space itself, with one state for each of these classes.
  std::vector<Word> concrete_run(const std::vector<Word>& classes);
  std::vector<Word> concrete_run_to(StateId state);

  /// How many steps or states one search may look at. Work starts small and is done again with more
  /// effort, so that an easy verdict does not wait for a large graph.
  std::size_t effort() const { return effort_; }
  void set_effort(std::size_t effort) {
    effort_ = effort;
    fell_short_ = false;
  }
  /// The smaller of `wanted` and effort().
  std::size_t afford(std::size_t wanted) {
    fell_short_ = fell_short_ || wanted > effort_;
    return std::min(wanted, effort_);
  }
  /// Whether more effort could have shown more, since it was last set.
  bool fell_short() const { return fell_short_; }

 private:
  void extend_scene(Scene& scene, unsigned slot, const SlotTypes& types,
                    const std::function<void(const Scene&)>& visit);

  const RelationalSpace& space_;
  Budget& budget_;
  std::unique_ptr<RelationalStepper> stepper_;
  std::unique_ptr<StateSpace> sparse_;
  explicit_engine::Explorer explorer_;
  StepList listed_;
  std::unordered_map<Word, Steps> steps_;
  std::vector<bool> listed_already_;
  bool has_met_stop_ = false;
  PathAutomata automata_{budget_};
  std::unordered_map<Formula, SlotSet, FormulaHash> free_slots_;
  std::size_t effort_ = 0;
  bool fell_short_ = false;
};

}  // namespace doxa::first_order_engine
