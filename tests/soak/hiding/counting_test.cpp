// What `explore` says of spaces that it can count whole, and of those that it cannot.

#include "doxa/engine/explicit/race/counting.hpp"

#include <gtest/gtest.h>

#include "doxa/api/load.hpp"
#include "doxa/base/vectors.hpp"
#include "support/doxa_process.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

const std::string barrier = R"(!work(0).
+!work(N) : N < 3 <- .abolish(done); .broadcast(achieve, go);
  .wait(.count(done[source(_)], 3)); !!work(N + 1).
+!work(_).)";
const std::string worker = "+!go[source(A)] <- .print(a); .wait(10); .send(A, tell, done).";

/// Reduced searches begin at once, and the whole search goes on for `seconds` after them.
Recording explored(const std::string& hub, const std::string& copy, double seconds,
                   const Setting& setting = {}) {
  ScratchFolder folder;
  folder.write("hub.asl", hub);
  folder.write("w.asl", copy);
  const LoadedFile file({.path = folder.write("m.mas2j", "MAS m { agents: hub; w #3; }")});
  const auto count = [&](const Task& task) {
    explicit_engine::count_states(task, {.reduce_from = 1, .counting_seconds = seconds});
  };
  return record(count, *file.subjects().at(0).model, {}, setting);
}

TEST(Counting, GivesTheWholeCountIfThatCanBeHad) {
  const Census whole = explored(barrier, worker, 60, {.options = {.reduce = false}}).counted;
  const Census counted = explored(barrier, worker, 60).counted;
  ASSERT_TRUE(whole.complete);
  EXPECT_TRUE(counted.complete);
  EXPECT_TRUE(counted.reductions.empty());
  EXPECT_EQ(counted.states, whole.states);
  EXPECT_EQ(counted.transitions, whole.transitions);
}

TEST(Counting, GivesAReducedCountWhenTheWholeRunsOutOfTimeOrStates) {
  for (const Recording& said :
       {explored(barrier, worker, 0), explored(barrier, worker, 60, {.limits = {.states = 600}})}) {
    EXPECT_FALSE(said.counted.complete);
    EXPECT_TRUE(said.counted.is_finished());
    EXPECT_TRUE(contains(said.counted.reductions, "symmetry"));
    EXPECT_EQ(said.counted.deadlocks, "1");
  }
}

TEST(Counting, WithoutReductionsGivesTheWholeCountOrNone) {
  const Census counted =
      explored(barrier, worker, 60, {.options = {.reduce = false}, .limits = {.states = 600}})
          .counted;
  EXPECT_FALSE(counted.is_finished());
  EXPECT_TRUE(counted.reductions.empty());
}

TEST(Counting, AReducedSearchThatMeetsAFaultIsNotFinished) {
  const Recording said = explored(barrier, worker + " !late. +!late <- .wait(1); X = 1 div 0.", 0);
  EXPECT_FALSE(said.counted.is_finished());
  EXPECT_TRUE(contains(said.remarks, Hazard::Kind::Fault, &Remark::kind));
}

TEST(Counting, ACounterThatIsOnlyPrintedLeavesTheSpaceFinite) {
  const std::string start = "steps(0). !go. +!go : steps(S) <- -+steps(S + 1); ";
  const Setting limited{.limits = {.states = 500}};
  EXPECT_TRUE(explored(start + ".print(S); !!go.", worker, 60, limited).counted.is_finished());
  EXPECT_FALSE(explored(start + "S > -1; .broadcast(tell, on); !!go.", worker, 60, limited)
                   .counted.is_finished());
}

TEST(Counting, AnEndlessSpaceEndsAtItsLimit) {
  const Census counted =
      explored("!n(0). +!n(N) <- .send(w1, achieve, go); .wait(done); .abolish(done); !!n(N + 1).",
               worker, 60, {.limits = {.states = 500}})
          .counted;
  EXPECT_TRUE(counted.reason.is_limit());
}

}  // namespace
}  // namespace doxa::testing
