#pragma once

#include <vector>

#include "doxa/lang/bdi/system/atom_cache.hpp"
#include "doxa/lang/bdi/system/state_text.hpp"
#include "doxa/lang/bdi/system/turn_cache.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa::bdi {

/// Schedules the processes, and applies their turns to global states.
class AgentStepper final : public Stepper, public Narrator {
 public:
  explicit AgentStepper(const MultiAgentSystem& mas);

  void initial_states(StepSink& sink) override;
  void expand(const Word* state, StepSink& sink) override;
  Truth evaluate(const Word* state, AtomId atom) override;
  void view(const Word* state, AgentId agent, std::vector<Word>& seen) override;

  std::optional<State> sample_initial(Random& random) override;
  bool sample_step(const Word* state, Random& random, Word* next,
                   std::vector<Hazard>& hazards) override;
  bool is_initial(const Word* state) override;
  bool is_step(const Word* from, const Word* to) override;
  bool is_stop(const Word* state) override;

  Stepper& stepper() override { return *this; }
  std::vector<Fact> describe(const Word* state) override { return describe_state(mas_, state); }
  std::pair<std::vector<Fact>, std::vector<Fact>> describe_change(const Word* from,
                                                                  const Word* to) override {
    return {describe_state(mas_, from, to), describe_state(mas_, to, from)};
  }
  std::vector<Deed> describe_waits(const Word* state) override;
  StepStory describe_start(const Word* state) override;
  StepStory describe_step(const Word* from, const Word* to) override;
  std::string save(const Word* state) override { return save_state(mas_, state); }
  std::optional<State> load(std::string_view text) override { return load_state(mas_, text); }
  std::optional<std::vector<Fact>> outline(std::string_view text) override {
    return outline_state(mas_, text);
  }

  // For the view in groups. A process is as MultiAgentSystem numbers them.
  /// Those that the scheduler may pick, in ascending order, until the next call of any member.
  const std::vector<Word>& movers_in(const Word* state) {
    find_movers(state);
    return movers_;
  }
  const Turn& turn_of(const Word* state, Word process);
  void expand_process(const Word* state, Word process, StepSink& sink);
  /// Writes the successor to `next`. Throws a Fault if a mailbox overflows.
  void apply(const Word* state, Word process, const Transition& transition, Word* next);
  bool all_asleep(const Word* state) const;
  TurnCache& turns() { return turns_; }
  const AtomCache& atoms() const { return atoms_; }

 private:
  struct Successor {
    State state;
    std::vector<Draw> draws;
    StepStory story;
  };
  /// The slow way to list steps, which keeps how each came about.
  struct Listing {
    std::vector<Successor> successors;
    std::vector<Hazard> hazards;
  };

  bool can_move(const Word* state, Word process);
  /// Fills `movers_` with the processes that the scheduler may pick.
  void find_movers(const Word* state);
  void find_scheduled(const Word* state);
  void find_changing_inputs(const Word* state);
  bool is_between_actions(const Word* state, AgentId agent);
  /// Not cached, and with its stories.
  Turn narrated_turn_of(const Word* state, Word process);
  std::span<const Word> config_words(const Word* state) const {
    return {state + layout::configs, mas_.size()};
  }
  Control control_after(Word process, const Transition& transition) const;

  void list_turn(const Successor& from, Word process, const Turn& turn, Listing& listing);
  void list_steps_from(const Successor& from, bool narrate, Listing& listing);
  /// The first process that has this step.
  std::optional<Word> mover_between(const Word* from, const Word* to);
  Listing list_starts(bool narrate);
  const Listing& starts();
  void emit(const Listing& listing, StepSink& sink) const;

  const MultiAgentSystem& mas_;
  TurnCache turns_;
  AtomCache atoms_;
  std::vector<Word> movers_;
  std::vector<Word> places_;  ///< Each process's place in the rotation.
  Turn tick_;  ///< The clock's latest, which depends on every configuration and so is not cached.
  State scratch_;
  std::optional<Listing> starts_;
};

}  // namespace doxa::bdi
