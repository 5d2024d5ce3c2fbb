#pragma once

#include <map>

#include "doxa/lang/omas/canonical.hpp"
#include "doxa/lang/omas/class_cache.hpp"
#include "doxa/lang/omas/naming.hpp"
#include "doxa/lang/omas/outcome_filter.hpp"
#include "doxa/lang/omas/outcomes.hpp"
#include "doxa/lang/omas/space.hpp"
#include "doxa/lang/omas/state_table.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa::omas {

/// Steps are worked out with stand-ins for the fresh individuals. A stepper that reduces then takes
/// the canonical form; one that does not gives the stand-ins every name in the stock.
class OpenStepper : public RelationalStepper, public Narrator {
 public:
  using Flags = StableArray<std::atomic<bool>>;

  /// With `expanded`, a flag for each state, it serves RelationalSpace::sparse_classes().
  OpenStepper(const OpenSpace& space, bool reduce, Flags* expanded = nullptr);

  // In stepper.cpp.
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
  std::vector<Fact> describe(const Word* state) override;
  StepStory describe_step(const Word* from, const Word* to) override;
  std::string save(const Word* state) override;
  std::optional<State> load(std::string_view text) override;

  // In scenes.cpp.
  std::vector<Individual> range(Word state, const Formula& quantifier) override;
  bool satisfies(Scene& scene, const Formula& formula, Budget* budget) override;
  Individual active_agent(const Scene& scene, AgentId agent) override;
  void add_candidates(const Scene& scene, unsigned type, std::vector<Individual>& all) override;
  Word pack(const Scene& scene, SlotSet slots) override;
  Scene unpack(Word packed) override;
  Word pack_view(const Scene& scene, SlotSet slots, std::span<const Individual> agents) override;
  Word follow(const Scene& scene, SlotSet slots, Word next) override;
  void align(std::span<Word> run, const SlotValues& own, const Scene& model, SlotSet slots,
             std::span<const AgentId> agents) override;

 private:
  static constexpr Word no_word = ~Word{0};

  Situation& enter(Word state);
  Word class_of(const Tuples& tuples) { return table_.add(canonicaliser_.canonical(tuples)); }

  void list_classes(const EffectTree& tree, const KeepAlive& keep_alive, StepSink& sink);
  /// Lists `outcome_` under every name in the stock. Returns false if the stock is too small.
  bool list_namings(StepSink& sink);
  std::optional<std::vector<Move>> find_moves(Word from, Word to);
  void name_deeds(std::vector<Move>& moves, const Tuples& target);

  Tuples pinned_state(const Scene& scene, SlotSet slots);
  const Tuples& pinned_view(const Scene& scene, SlotSet slots, std::span<const Individual> agents);
  Word without_pins(Tuples tuples);

  const OpenSpace& space_;
  const Specification& specification_;
  bool reduce_;
  Flags* expanded_;
  bool may_skip_ = false;          ///< In the present call of expand().
  std::vector<Individual> stock_;  ///< Without the constants.

  StateTable table_;
  Word entered_ = no_word;
  Situation situation_;
  Planner planner_{situation_};
  Outcomes outcomes_{situation_};
  Namer namer_{situation_};
  Canonicaliser canonicaliser_;
  ClassCache cache_;
  OutcomeFilter filter_;
  /// The last table for each list of agents and pins. States that share a table share cache
  /// entries.
  std::map<Tuples, Tuples> usual_tables_;
  ClassCache view_cache_;  ///< A view is a table that needs no mask.
  Tuples outcome_;
  Tuples view_;
  std::vector<Individual> free_names_;
};

}  // namespace doxa::omas
