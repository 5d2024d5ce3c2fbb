#pragma once

#include <functional>
#include <vector>

#include "doxa/lang/bdi/system/closures.hpp"

namespace doxa::bdi {

/// One thread's steps between states that have a closure in the place of each agent's word. The
/// processes are the system's. That of the clock also lets the agents come to rest.
class HidingStepper final : public Stepper {
 public:
  /// `groups` belongs to the system's own partition.
  HidingStepper(const ClosureTables& tables, std::unique_ptr<GroupStepper> groups);

  void initial_states(StepSink& sink) override;
  void expand(const Word* state, StepSink& sink) override;
  Truth evaluate(const Word* state, AtomId atom) override {
    return system_.evaluate(sample_of(state), atom);
  }

  /// Replaces `processes` by those that have a step or a hazard.
  void find_enabled(const Word* state, std::vector<GroupId>& processes);
  void expand_process(const Word* state, Word process, StepSink& sink);
  bool is_enabled(const Word* state, Word process);
  const Offer& offer_of(const Word* state, AgentId agent);
  /// One of the system's states that it stands for, until the next call of any member.
  const Word* sample_of(const Word* state);
  GroupStepper& system_groups() { return *groups_; }

  /// See HidingSpace.
  std::vector<State> unfold(std::span<const State> run,
                            const std::function<bool(const Hazard&)>& is_wanted);

 private:
  /// A step of the system, by the state that it leads to after forgetting.
  struct Hop {
    Word process = 0;
    State state;
    std::vector<AgentId> answered = {};  ///< Their last letter is its answer.
  };

  void enter(const Word* state);
  void start_from(const Word* initial, Word* state);
  bool is_at_rest(const Word* state);
  bool is_asleep(const Word* state);
  bool can_settle(const Word* state);
  bool does_world_move(const Word* state);
  bool only_spins(const Word* state);
  void settle(const Word* state, StepSink& sink);
  /// Of the environment, the clock or the inputs, until the next call.
  const Turn& turn_of(const Word* state, Word process);
  std::vector<Offer::Step> steps_of(const Word* state, Word process);
  Word arrival_of(Word process, const Offer::Step& step, AgentId agent) const;
  void pass_permits(Word process, const Offer::Step& step, Word* permits) const;
  void apply(const Word* state, Word process, const Offer::Step& step, Word* next);

  // hiding_runs.cpp
  State end_of(const State& last, const std::function<bool(const Hazard&)>& is_wanted);
  /// These two go backwards: they add hops in reverse order, and leave `at` where those begin.
  bool retrace(const State& from, const State& to, State& at, std::vector<Hop>& hops);
  bool retrace_start(const State& first, State& at, std::vector<Hop>& hops, State& initial);
  static bool add_local_hops(AgentId agent, const std::vector<Word>& words, State& at,
                             std::vector<Hop>& hops);
  bool take_hop(Hop hop, std::map<AgentId, std::map<Term, Term>>& names, std::vector<State>& run);

  const ClosureTables& tables_;
  const MultiAgentSystem& mas_;
  std::unique_ptr<GroupStepper> groups_;
  AgentStepper& system_;
  Closures closures_;
  State sample_;
  State next_;
  std::vector<GroupId> enabled_;
  Turn no_turn_;
  bool has_entered_ = false;
};

}  // namespace doxa::bdi
