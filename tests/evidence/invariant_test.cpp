#include "doxa/evidence/check/invariant.hpp"

#include <gtest/gtest.h>

#include "doxa/model/system/invariant.hpp"

namespace doxa {
namespace {

TEST(InvariantCheck, AcceptsOnlyAnInvariantThatIsInitialInductiveAndSafe) {
  // x starts at 0 and goes up by 2 or stays, so it is never 5.
  System system;
  Expressions& graph = system.expressions;
  const VariableId x = system.add_variable({.name = "x", .range = {0, 7}});
  system.initial = graph.equal(system.read(x), graph.constant(0));
  const Command go_up{.assignments = {{x, graph.add(system.read(x), graph.constant(2))}}};
  system.transitions.push_back({.blocks = {Block{{go_up, Command{}}}}});
  const Expr is_five = graph.equal(system.read(x), graph.constant(5));
  const ConditionMaker target = [&](Encoding& encoding) { return encoding.condition(is_five); };

  const auto bit = [&](std::uint32_t index, bool value) {
    return InductiveInvariant::Literal{x, index, value};
  };
  const struct {
    const char* what;
    InductiveInvariant invariant;
    bool is_sound;
  } cases[] = {
      {"x is even", {{{bit(0, false)}}}, true},
      {"true, which does not exclude 5", {}, false},
      {"false, which does not hold at the start", {{{}}}, false},
      {"x is not 5, which 3 breaks", {{{bit(0, false), bit(1, true), bit(2, false)}}}, false},
      {"x is even and below 4, which 2 breaks", {{{bit(0, false)}, {bit(2, false)}}}, false},
  };
  for (const auto& [what, invariant, is_sound] : cases) {
    Budget budget;
    EXPECT_EQ(is_proof({invariant.clauses, target}, system, budget), is_sound) << what;
  }
}

}  // namespace
}  // namespace doxa
