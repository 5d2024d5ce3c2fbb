// SystemSpace against the plain meaning of a System, found by trying every valuation.

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "doxa/model/narrator.hpp"
#include "doxa/model/system/state_layout.hpp"
#include "model/system/tangle.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"

namespace doxa {
namespace {

using testing::Tangle;
using Valuations = std::set<Valuation>;
using NaiveChoice = std::pair<std::vector<std::uint32_t>, Valuations>;

std::vector<Valuation> vary(const System& system, const Valuation& base,
                            const std::vector<VariableId>& variables) {
  std::vector<Valuation> all{base};
  for (const VariableId id : variables) {
    for (const Valuation& partial : std::exchange(all, {})) {
      const Range range = system.variables[id].range;
      for (Value value = range.low; value <= range.high; ++value) {
        all.emplace_back(partial)[id] = value;
      }
    }
  }
  return all;
}

std::vector<Valuation> every_state(const System& system) {
  Valuation lows;
  std::vector<VariableId> variables;
  for (const Variable& variable : system.variables) {
    if (!variable.is_input) {
      variables.push_back(static_cast<VariableId>(lows.size()));
    }
    lows.push_back(variable.range.low);
  }
  return vary(system, lows, variables);
}

bool apply_command(const System& system, const Command& command, const Valuation& choice,
                   Valuation& next) {
  bool is_enabled = system.expressions.evaluate(command.guard, choice) == 1;
  for (const auto& [variable, value] : command.assignments) {
    next[variable] = system.expressions.evaluate(value, choice);
    is_enabled = is_enabled && system.variables[variable].range.contains(next[variable]);
  }
  return is_enabled;
}

struct NaiveSteps {
  std::multiset<NaiveChoice> choices;
  Valuations successors;
  std::set<std::string> hazards;
  bool has_fault = false;

  NaiveSteps(const System& system, const Valuation& state) {
    for (const Transition& transition : system.transitions) {
      for (const Valuation& choice : vary(system, state, transition.inputs)) {
        for (const auto& [condition, hazard] : transition.hazards) {
          if (system.expressions.evaluate(condition, choice) == 1) {
            hazards.insert(hazard.message);
            has_fault = has_fault || hazard.kind == Hazard::Kind::Fault;
          }
        }
        if (system.expressions.evaluate(transition.guard, choice) == 1) {
          add_choice(system, transition, state, choice);
        }
      }
    }
  }

  void add_choice(const System& system, const Transition& transition, const Valuation& state,
                  const Valuation& choice) {
    Valuations outcomes{state};
    for (const Block& block : transition.blocks) {
      for (const Valuation& partial : std::exchange(outcomes, {})) {
        for (const Command& command : block.commands) {
          if (Valuation next = partial; apply_command(system, command, choice, next)) {
            outcomes.insert(next);
          }
        }
      }
    }
    std::vector<std::uint32_t> moves(system.traits.is_game ? system.agents.size() : 0);
    for (const VariableId id : transition.inputs) {
      if (system.traits.is_game) {
        moves[*system.variables[id].owner] = choice[id] - system.variables[id].range.low;
      }
    }
    successors.insert(outcomes.begin(), outcomes.end());
    choices.emplace(moves, outcomes);
  }
};

class Agreement {
 public:
  explicit Agreement(std::uint64_t seed)
      : random_(seed),
        system_(testing::random_system(
            random_, {.max_states = 60, .faults = seed % 2 == 0, .warnings = seed % 3 == 0})) {}

  void check() {
    const std::vector<Valuation> states = every_state(system_);
    check_initial_states(states);
    for (const Valuation& state : states) {
      const NaiveSteps expected(system_, state);
      check_listing(state, expected);
      check_sampling(state, expected);
      check_reading(state);
      for (const Valuation& other : states) {
        ASSERT_EQ(stepper_->is_step(layout_.pack(state).data(), layout_.pack(other).data()),
                  expected.successors.contains(other));
      }
    }
  }

 private:
  Valuations unpack(const StepList& list, std::size_t first, std::size_t count) const {
    Valuations states;
    for (std::size_t i = first; i < first + count; ++i) {
      states.insert(layout_.unpack(list[i]));
    }
    return states;
  }

  static std::set<std::string> messages(const std::vector<Hazard>& hazards) {
    std::set<std::string> found;
    for (const Hazard& hazard : hazards) {
      found.insert(hazard.message);
    }
    return found;
  }

  void check_initial_states(const std::vector<Valuation>& states) {
    Valuations expected;
    for (const Valuation& state : states) {
      if (system_.expressions.evaluate(system_.initial, state) == 1) {
        expected.insert(state);
      }
      ASSERT_EQ(stepper_->is_initial(layout_.pack(state).data()), expected.contains(state));
    }
    StepList list(layout_.width());
    stepper_->initial_states(list);
    ASSERT_EQ(list.size(), expected.size());
    ASSERT_TRUE(unpack(list, 0, list.size()) == expected);
    const std::optional<State> drawn = stepper_->sample_initial(random_);
    ASSERT_TRUE(drawn ? expected.contains(layout_.unpack(drawn->data())) : expected.empty());
  }

  void check_listing(const Valuation& state, const NaiveSteps& expected) {
    const State packed = layout_.pack(state);
    StepList merged(layout_.width(), false);
    stepper_->expand(packed.data(), merged);
    ASSERT_TRUE(unpack(merged, 0, merged.size()) == expected.successors);
    ASSERT_TRUE(messages(merged.hazards()) == expected.hazards);
    StepList list(layout_.width());
    stepper_->expand(packed.data(), list);
    std::multiset<NaiveChoice> choices;
    for (const StepList::Choice& choice : list.choices()) {
      const auto moves = list.moves(choice);
      if (choice.outcome_count > 0) {
        narrator_->describe_choice(packed.data(), choices.size());
        check_firing(state, layout_.unpack(list[choice.first_outcome]));
      }
      choices.emplace(std::vector(moves.begin(), moves.end()),
                      unpack(list, choice.first_outcome, choice.outcome_count));
    }
    ASSERT_TRUE(choices == expected.choices);
  }

  void check_sampling(const Valuation& state, const NaiveSteps& expected) {
    const State packed = layout_.pack(state);
    State next(layout_.width());
    std::vector<Hazard> hazards;
    const bool moved = stepper_->sample_step(packed.data(), random_, next.data(), hazards);
    ASSERT_EQ(moved, !expected.successors.empty());
    ASSERT_TRUE(messages(hazards) == expected.hazards);
    ASSERT_EQ(stepper_->is_stop(packed.data()), !moved && !expected.has_fault);
    if (moved) {
      ASSERT_TRUE(expected.successors.contains(layout_.unpack(next.data())));
      narrator_->describe_step(packed.data(), next.data());
      check_firing(state, layout_.unpack(next.data()));
    }
  }

  /// What the narrator was last told must lead from `state` to `next`.
  void check_firing(Valuation state, const Valuation& next) {
    const Transition& transition = system_.transitions[told_.transition];
    ASSERT_EQ(system_.expressions.evaluate(transition.guard, told_.before), 1);
    for (std::size_t block = 0; block < transition.blocks.size(); ++block) {
      const Command& command = transition.blocks[block].commands[told_.commands[block]];
      ASSERT_TRUE(apply_command(system_, command, told_.before, state));
    }
    ASSERT_TRUE(state == next && told_.after == next);
  }

  void check_reading(const Valuation& state) {
    const State packed = layout_.pack(state);
    ASSERT_TRUE(narrator_->load(narrator_->save(packed.data())) == packed);
    for (AtomId atom = 0; atom < system_.atoms.size(); ++atom) {
      const auto holds = [&](Expr expr) { return system_.expressions.evaluate(expr, state) == 1; };
      const auto [value, fault] = system_.atoms[atom];
      ASSERT_EQ(stepper_->evaluate(packed.data(), atom),
                holds(fault) ? Truth::Unknown : truth_of(holds(value)));
    }
    std::vector<Word> seen;
    stepper_->view(packed.data(), 0, seen);
    Valuation visible;
    for (const VariableId id : system_.agents[0].view) {
      visible.push_back(state[id]);
    }
    ASSERT_TRUE(by_words_.emplace(seen, visible).first->second == visible);
    ASSERT_TRUE(by_values_.emplace(visible, seen).first->second == seen);
  }

  Random random_;
  System system_;
  StateLayout layout_{system_};
  Firing told_;
  SystemSpace space_{system_, {.step = [this](const Firing& firing) {
                       told_ = firing;
                       return StepStory{};
                     }}};
  std::unique_ptr<Stepper> stepper_ = space_.stepper();
  std::unique_ptr<Narrator> narrator_ = space_.narrator();
  std::map<std::vector<Word>, Valuation> by_words_;
  std::map<Valuation, std::vector<Word>> by_values_;
};

TEST(SystemSpace, AgreesWithThePlainMeaningOfRandomSystems) {
  for (std::uint64_t seed = 0; seed < 300 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Agreement(seed).check();
  }
}

Valuations states_in(const StepList& list, const StateLayout& layout) {
  Valuations listed;
  for (std::size_t i = 0; i < list.size(); ++i) {
    listed.insert(layout.unpack(list[i]));
  }
  return listed;
}

TEST(SystemSpace, PrunesWideRangesWithoutLosingInitialStates) {
  for (std::uint64_t seed = 0; seed < 40 * random_scale(); ++seed) {
    Random random(seed);
    System system;
    Expressions& graph = system.expressions;
    Tangle tangle(system, random, {{0, 1}, {-1, 1}, {-200, 99}});
    system.initial = graph.all({tangle.pick(), graph.less(tangle.pick(), tangle.pick())});
    const SystemSpace space(system);
    StepList list(space.width(), false);
    space.stepper()->initial_states(list);
    const Valuations listed = states_in(list, StateLayout(system));
    for (const Valuation& state : every_state(system)) {
      ASSERT_EQ(listed.contains(state), graph.evaluate(system.initial, state) == 1) << seed;
    }
  }
}

TEST(SystemSpace, RemembersCostlyGuardsAndValuesCorrectly) {
  for (std::uint64_t seed = 0; seed < 30 * random_scale(); ++seed) {
    Random random(seed);
    System system;
    Expressions& graph = system.expressions;
    Tangle tangle(system, random, {{0, 1}, {-1, 1}, {-2, 4}});
    // Nothing costly reads this, so each result is wanted again.
    const VariableId spare = system.add_variable({"spare", {}, {0, 2}});
    Block block;
    for (int i = 0; i < 3; ++i) {
      block.commands.push_back({graph.less(tangle.pick(), tangle.pick()),
                                {{0, graph.less(tangle.pick(), tangle.pick())},
                                 {2, graph.remainder(tangle.pick(), graph.constant(5))},
                                 {spare, graph.add(system.read(spare), system.read(1))}}});
    }
    system.transitions.push_back({.blocks = {block}});
    const SystemSpace space(system);
    const StateLayout layout(system);
    const auto stepper = space.stepper();
    for (const Valuation& state : every_state(system)) {
      StepList list(space.width(), seed % 2 == 0);
      stepper->expand(layout.pack(state).data(), list);
      ASSERT_TRUE(states_in(list, layout) == NaiveSteps(system, state).successors) << seed;
    }
  }
}

}  // namespace
}  // namespace doxa
