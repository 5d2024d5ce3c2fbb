// Systems on which listing, or recursion over the graph, would never finish.

#include <gtest/gtest.h>

#include <set>

#include "doxa/model/narrator.hpp"
#include "doxa/model/system/state_layout.hpp"
#include "doxa/model/system/system_space.hpp"

namespace doxa {
namespace {

Expr add_read(System& system, Range range, bool is_input = false) {
  const std::string name = "v" + std::to_string(system.variables.size());
  return system.read(system.add_variable({name, {}, range, {}, is_input}));
}

VariableId id_of(const System& system, Expr read) {
  return static_cast<VariableId>(system.expressions[read].value);
}

std::size_t count_initial_states(const System& system) {
  const SystemSpace space(system);
  StepList list(space.width(), false);
  space.stepper()->initial_states(list);
  return list.size();
}

/// Takes random steps, checks that each is recognised, and gives the states visited.
std::set<State> walk(const System& system, int steps) {
  const SystemSpace space(system);
  const auto narrator = space.narrator();
  Stepper* const stepper = &narrator->stepper();
  Random random(1);
  State state = stepper->sample_initial(random).value();
  EXPECT_TRUE(stepper->is_initial(state.data()));
  std::set<State> visited{state};
  std::vector<Hazard> hazards;
  for (State next = state; steps-- > 0; state = next) {
    EXPECT_TRUE(stepper->sample_step(state.data(), random, next.data(), hazards) &&
                stepper->is_step(state.data(), next.data()) &&
                !narrator->describe_step(state.data(), next.data()).deeds.empty());
    visited.insert(next);
  }
  return visited;
}

/// Each agent adds its own input and its neighbour's to its counter, modulo `size`.
System ring_of_choosers(std::size_t agents, Value size, bool listens) {
  System system;
  Expressions& graph = system.expressions;
  Transition& step = system.transitions.emplace_back();
  for (std::size_t i = 0; i < agents; ++i) {
    step.inputs.push_back(id_of(system, add_read(system, {0, 2}, true)));
  }
  for (std::size_t i = 0; i < agents; ++i) {
    const Expr counter = add_read(system, {0, size - 1});
    const Expr heard = listens ? system.read(step.inputs[(i + 1) % agents]) : Expressions::no;
    const Expr sum = graph.add(graph.add(counter, system.read(step.inputs[i])), heard);
    const Assignment count{id_of(system, counter), graph.remainder(sum, graph.constant(size))};
    step.blocks.push_back({{{Expressions::yes, {count}}}});
  }
  return system;
}

TEST(SystemSpaceAtScale, WalksWhereAHundredAgentsChooseAtOnce) {
  const System system = ring_of_choosers(100, 8, true);
  EXPECT_EQ(walk(system, 3).size(), 4U);
  const SystemSpace space(system);
  const StateLayout layout(system);
  Valuation far(system.variables.size());
  const State start = layout.pack(far);
  far.back() = 4;  // Both of its inputs would be 2, which would move its neighbours.
  EXPECT_FALSE(space.stepper()->is_step(start.data(), layout.pack(far).data()));
}

TEST(SystemSpaceAtScale, SkipsJointActionsThatCannotMatter) {
  for (const bool listens : {false, true}) {
    System system = ring_of_choosers(60, 8, listens);
    const Expr awake = add_read(system, {0, 1});
    std::vector<Block>& blocks = system.transitions[0].blocks;
    for (std::size_t i = 1; i < blocks.size(); ++i) {
      blocks[i].commands[0].guard = awake;
      blocks[i].commands.push_back({system.expressions.negate(awake)});
    }
    const SystemSpace space(system);
    StepList list(space.width(), false);
    space.stepper()->expand(State(space.width()).data(), list);
    EXPECT_EQ(list.size(), listens ? 9U : 3U);
  }
}

TEST(SystemSpaceAtScale, FindsTheOneJointActionThatHasAnOutcome) {
  System system = ring_of_choosers(60, 8, false);
  Transition& step = system.transitions[0];
  for (std::size_t i = 0; i < step.blocks.size(); ++i) {
    step.blocks[i].commands[0].guard =
        system.expressions.equal(system.read(step.inputs[i]), Expressions::yes);
  }
  EXPECT_EQ(walk(system, 2).size(), 3U);
}

TEST(SystemSpaceAtScale, WalksAmongTenThousandInterleavedAgents) {
  System system;
  std::vector<Expr> clear;
  for (int i = 0; i < 10000; ++i) {
    const Expr done = add_read(system, {0, 1});
    clear.push_back(system.expressions.negate(done));
    const Command finish{Expressions::yes, {{id_of(system, done), Expressions::yes}}};
    system.transitions.push_back({.guard = clear.back(), .blocks = {{{finish}}}});
  }
  system.initial = system.expressions.all(clear);
  EXPECT_EQ(walk(system, 20).size(), 21U);
  EXPECT_EQ(count_initial_states(system), 1U);
}

TEST(SystemSpaceAtScale, SolvesSparseInitialConditions) {
  System system;
  Expressions& graph = system.expressions;
  Expr ones = Expressions::no;
  for (int i = 0; i < 60; ++i) {
    ones = graph.add(ones, add_read(system, {0, 1}));
  }
  const Expr x = add_read(system, {0, 2000000000});
  const Expr y = add_read(system, {-2000000000, 2000000000});
  const Expr is_chosen =
      graph.any({graph.equal(x, graph.constant(1234567890)), graph.equal(x, graph.constant(7))});
  system.initial = graph.all({graph.equal(ones, Expressions::yes), is_chosen, graph.equal(x, y)});
  EXPECT_EQ(count_initial_states(system), 120U);
  EXPECT_EQ(walk(system, 0).size(), 1U);

  const Expr last = add_read(system, {0, 9});
  system.initial = graph.equal(graph.multiply(last, last), graph.constant(50));
  EXPECT_EQ(count_initial_states(system), 0U);
}

TEST(SystemSpaceAtScale, DrawsStatesWhereAllDiffer) {
  System system;
  std::vector<Expr> places;
  std::vector<Expr> apart;
  for (int i = 0; i < 100; ++i) {
    const Expr place = add_read(system, {0, 99});
    for (const Expr other : places) {
      apart.push_back(system.expressions.negate(system.expressions.equal(place, other)));
    }
    places.push_back(place);
  }
  system.initial = system.expressions.all(apart);
  EXPECT_EQ(walk(system, 0).size(), 1U);
}

TEST(SystemSpaceAtScale, CompilesVeryDeepGraphs) {
  System system;
  Expressions& graph = system.expressions;
  const Expr x = add_read(system, {0, 30000});
  system.initial = Expressions::no;
  for (Value value = 0; value <= 30000; value += 2) {
    const Expr rest = graph.all({system.initial, graph.less(x, graph.constant(value))});
    system.initial = graph.any({graph.equal(x, graph.constant(value)), rest});
  }
  const SystemSpace space(system);
  for (const Word value : {0U, 1U, 29999U, 30000U}) {
    EXPECT_EQ(space.stepper()->is_initial(&value), value % 2 == 0);
  }
}

TEST(SavedStates, NameEveryVariableAndRefuseAnythingElse) {
  System system;
  system.agents = {{"Ann", {}}};
  system.add_variable({"mood", 0, {0, 1}, {"sad", "a=b;"}});
  system.add_variable({"x", {}, {-2, 2}});
  const SystemSpace space(system);
  const auto narrator = space.narrator();
  const State state = StateLayout(system).pack(Valuation{1, -1});
  EXPECT_EQ(narrator->save(state.data()), "Ann.mood=a%3Db%3B;x=-1");
  EXPECT_TRUE(narrator->load("x=-1;Ann.mood=a%3Db%3B") == state);
  for (const char* bad : {"", "x=0", "Ann.mood=0;x=0", "Ann.mood=sad;x=3", "Ann.mood=sad;x=",
                          "Ann.mood=sad;x=0;y=0", "Ann.mood=sad;x=0;x=0", "Ann.mood=sad;x=1z"}) {
    EXPECT_FALSE(narrator->load(bad).has_value()) << bad;
  }
}

}  // namespace
}  // namespace doxa
