#pragma once

#include <optional>

#include "doxa/lang/omas/canonical.hpp"
#include "doxa/lang/omas/outcomes.hpp"
#include "doxa/lang/omas/state_table.hpp"

namespace doxa::omas {

/// Takes the empty state through the model's `start` and `initially` declarations. Its functions
/// may throw OutOfNames.
class InitialStates {
 public:
  InitialStates(const Specification& specification, Interner& states)
      : specification_(specification),
        table_(states),
        situation_(specification),
        canonicaliser_(specification) {}

  /// The canonical initial states, those with few agents first.
  std::vector<Word> list(const KeepAlive& keep_alive);
  /// A canonical initial state, unless the random choices led to none.
  std::optional<Word> sample(Random& random);

 private:
  using Visit = std::function<void(const Tuples&)>;

  /// Visits what `stage` makes of `state`: all of it, or a random one.
  void pass(const Stage& stage, const Tuples& state, Random* random, const KeepAlive& keep_alive,
            const Visit& visit);
  void add_crowds(const Stage& stage, Random* random, const Visit& visit);
  /// The present state with one more agent, unless that would exceed a capacity.
  std::optional<Tuples> with_agent(Tuples state, Individual agent) const;
  std::optional<Tuples> with_fresh_agent(const Tuples& state, TypeId type) const;

  const Specification& specification_;
  StateTable table_;
  Situation situation_;
  Planner planner_{situation_};
  Outcomes outcomes_{situation_};
  Canonicaliser canonicaliser_;
};

}  // namespace doxa::omas
