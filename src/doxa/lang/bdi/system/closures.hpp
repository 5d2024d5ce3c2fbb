#pragma once

#include <atomic>
#include <map>
#include <unordered_map>
#include <vector>

#include "doxa/lang/bdi/system/agent_stepper.hpp"
#include "doxa/lang/bdi/system/counted_answers.hpp"

namespace doxa::bdi {

/// What sort of steps an agent has in one configuration.
struct StepKinds {
  bool can_show = false;  ///< It has a step that is not local, or may have one in some world.
  bool has_hazards = false;
  bool uses_world = false;
  bool ignores_later_mail = false;
  /// Whatever can follow from it also can after its local steps, whatever arrives.
  bool is_passing = false;
};

struct LocalSteps {
  std::vector<Word> targets;
  StepKinds kinds;
};

/// What a closure can do in one world.
struct Offer {
  struct Step {
    Word seeds = 0;        ///< The list of the words that the mover may then have.
    Term world = no_term;  ///< no_term if it stays as it was, as for the next.
    Term last_action = no_term;
    std::vector<Word> arrivals;  ///< By agent; empty if nothing reaches any.
    bool gives_permits = false;  ///< See counted_answers.cpp.
  };

  std::vector<Step> steps;
  std::vector<Hazard> hazards;
  std::vector<Word> resting;  ///< The members that have no step.
  Footprint footprint;
  bool uses_world = false;
};

/// The tables that the threads of one HidingSpace share. A list of words is known by its number.
struct ClosureTables {
  ClosureTables(const MultiAgentSystem& system, const Dependencies& slots,
                std::span<const AtomId> observed, Watched watched);

  const MultiAgentSystem& mas;
  const Dependencies& dependencies;
  const CountedAnswers answers;
  std::vector<std::vector<AtomId>> mental_atoms;  ///< By agent.
  bool sees_last_action = false;
  std::vector<bool> gets_only_letters;  ///< By agent.

  /// Where some agent counts answers, each agent has a second word: from whom it has a permit.
  std::size_t width() const { return mas.width() + (answers.has_counters() ? mas.size() : 0); }
  /// The number of those that can take steps, as MultiAgentSystem numbers them.
  Word processes() const {
    return mas.inputs_of(mas.environment_traits().has_inputs ? mas.size() : 0);
  }

  /// Null if its steps have not been worked out, under any names.
  const StepKinds* known_kinds(Word config) const {
    const LocalSteps* own = local_steps.find(config);
    return own != nullptr ? &own->kinds : renamed_kinds.find(config);
  }

  mutable Interner lists;
  const Word nothing = lists.intern({});  ///< The arrival of nothing.
  mutable Interner pairs;
  LazyTable<LocalSteps> local_steps;   ///< By configuration.
  LazyTable<StepKinds> renamed_kinds;  ///< By configuration, from another with other names.
  LazyNumbers<Word> closures;          ///< By the list of their seeds.
  LazyNumbers<Word> successors;        ///< By the pair of a closure and an arrival.
  LazyTable<Offer> offers;             ///< By closure, if they are the same in every world.
  mutable std::atomic<bool> has_given_up = false;
};

/// One thread's way to make closures. A closure is a sorted list of one agent's configuration
/// words, and an arrival is the list of all that one step does to that agent.
class Closures {
 public:
  /// `groups` belongs to the system's own partition.
  Closures(const ClosureTables& tables, GroupStepper& groups);

  std::span<const Word> members(Word closure) const { return tables_.lists[closure]; }
  /// Puts a state of the system in the place of the scratch state. Must come first.
  void enter(const Word* state) { std::copy_n(state, scratch_.size(), scratch_.begin()); }
  void enter_world(Term world) { scratch_[layout::world] = world; }

  Word singleton(Word word) const { return tables_.lists.intern({&word, 1}); }
  Word close(AgentId agent, Word seeds);
  Word after(AgentId agent, Word closure, Word arrival);
  /// Lasts until trim().
  const Offer& offer(AgentId agent, Word closure);
  /// Without its seeds.
  Offer::Step step_of(Word process, const Transition& transition);
  /// The arrival with its answers from this agent to be numbered, and how many those are.
  std::pair<Word, std::size_t> with_answers(Word arrival, AgentId sender, AgentId receiver) const;
  void trim();

  /// A member of `closure`, the word that it has after the step, and then the words of the local
  /// steps that lead to `target`. Empty if there is no such way.
  std::vector<Word> trace_step(AgentId agent, Word closure, const Offer::Step& step, Word target);
  /// The same through an arrival, and from a word that a run starts with.
  std::vector<Word> trace_arrival(AgentId agent, Word closure, Word arrival, Word target);
  std::vector<Word> trace_start(AgentId agent, Word word, Word target);
  const Turn& turn_of(Word word) {
    return stepper_.turns().agent_turn(layout::config_of(word), scratch_[layout::world]);
  }
  Word forgotten(AgentId agent, Word word);

 private:
  /// A word that a step leaves an agent with, and the member that it has come from.
  struct Seed {
    Word word = 0;
    Word origin = 0;
  };
  /// By what the others and the formulas see of them.
  using Outputs = std::map<std::vector<Word>, std::pair<Offer::Step, std::vector<Seed>>>;

  const LocalSteps& local_steps_of(AgentId agent, Word word);
  const StepKinds& kinds_of(AgentId agent, Word word);
  LocalSteps sort_steps(AgentId agent, Word word, const Turn& turn);
  bool is_local(AgentId agent, Word word, const Transition& transition);
  std::vector<Word> values_of(AgentId agent, Word word);
  Word target_of(AgentId agent, const Transition& transition);
  Word received(AgentId agent, Word word, Word arrival);
  std::vector<Seed> seeds_after(AgentId agent, Word closure, Word arrival);
  Outputs outputs_of(AgentId agent, Word closure);
  Offer make_offer(AgentId agent, Word closure);
  Word list_of(const std::vector<Seed>& seeds) const;
  /// Breadth first, each with the place of the one that it has come from.
  std::vector<std::pair<Word, std::size_t>> reach(AgentId agent, std::span<const Word> seeds);
  std::vector<Word> trace(AgentId agent, const std::vector<Seed>& seeds, Word target);

  const ClosureTables& tables_;
  const MultiAgentSystem& mas_;
  GroupStepper& groups_;
  AgentStepper& stepper_;
  State scratch_;
  std::unordered_map<std::uint64_t, Offer> offers_by_world_;
};

}  // namespace doxa::bdi
