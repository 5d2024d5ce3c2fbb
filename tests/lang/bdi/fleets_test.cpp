// Fleets far too large for a whole search, and small ones in which a wrong reduction would show.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/engine.hpp"
#include "doxa/engine/explicit/reduce/audit.hpp"
#include "doxa/engine/explicit/reduce/observed.hpp"
#include "doxa/evidence/check/paths.hpp"
#include "lang/bdi/programs.hpp"
#include "support/recording.hpp"

namespace doxa::bdi::testing {
namespace {

const std::string lending_gate = R"(free.
@grant[atomic] +!enter[source(R)] : free <- -free; .send(R, achieve, cross).
@defer[atomic] +!enter[source(R)] <- +>waiting(R).
@next[atomic] +!left : waiting(R) <- -waiting(R); .send(R, achieve, cross).
@idle[atomic] +!left <- +free.)";
const std::string crossing_robot = R"(!ask.
+!ask <- .send(hub, achieve, enter).
+!cross <- +inside; -inside; +done; .send(hub, achieve, left))";

/// A hub, and copies of w.
class Fleet {
 public:
  Fleet(const std::string& hub, const std::string& copy, int copies,
        const std::string& environment = "action noop;") {
    folder_.write("hub.asl", hub);
    folder_.write("w.asl", copy);
    folder_.write("world.env", environment);
    path_ = folder_.write("fleet.mas2j", fmt::format("MAS fleet {{ environment: \"world.env\" "
                                                     "agents: hub; w #{}; }}",
                                                     copies));
  }

  Checked check(const std::vector<std::string>& formulas, const Flags& parameters = {}) const {
    return doxa::testing::check_file(
        path_, {.parameters = parameters, .flags = {{"--fair", ""}}, .formulas = formulas});
  }

  /// The verdict of a search that is reduced from its first state on, with an S if by symmetry.
  /// That must be the verdict of the whole search, and the declarations must pass the audit.
  std::string reduced(const std::string& formula, const Flags& flags = {{"--fair", ""}}) const {
    const Settings settings{.flags = flags, .formulas = {formula}, .reduce = false};
    const LoadedFile file(doxa::testing::request_for(path_, std::nullopt, settings));
    const Subject& subject = file.subjects().at(0);
    const Formula& claim = subject.properties.at(0).formula;
    doxa::testing::Recording said;
    Budget budget;
    explicit_engine::check({*subject.model, subject.properties, subject.fairness, {}, budget, said},
                           {.always_explored = 1 << 30,
                            .reduce_from = 1,
                            .shorten_within = 1,
                            .first_plan = explicit_engine::Plan::Together,
                            .falls_back = false});
    const Answer& answer = said.answers.at(0);
    const std::string verdict(1, "HVU"[static_cast<int>(answer.verdict)]);
    EXPECT_EQ(verdict, doxa::testing::check_file(path_, settings).verdicts());
    if (answer.evidence) {
      const auto stepper = subject.model->space().stepper();
      EXPECT_EQ(EvidenceCheck(subject, *stepper).misfit_of(*answer.evidence, claim, answer.verdict),
                std::nullopt);
    }
    EXPECT_EQ(explicit_engine::audit(subject.model->space(),
                                     explicit_engine::observed_by({&claim, 1}, {}), 2000),
              std::nullopt);
    return verdict + (contains(said.counted.reductions, "symmetry") ? "S" : "");
  }

 private:
  doxa::testing::ScratchFolder folder_;
  std::string path_;
};

std::size_t states_kept(const Checked& checked) {
  return std::stoul(checked.census().states);
}

TEST(Fleets, TwelveRobotsShareAnAisle) {
  const Checked checked =
      Fleet(lending_gate, crossing_robot + ".", 12)
          .check({"AG count r: w. B(r, inside) <= 1", "F forall r: w. B(r, done)"});
  EXPECT_EQ(checked.verdicts(), "HH");
  EXPECT_LT(states_kept(checked), 20'000U);
}

TEST(Fleets, AnotherNumberOfCopiesIsAScope) {
  const Fleet fleet("idle.", "on.", 3);
  const std::string two = "count r: w. B(r, on) = 2";
  EXPECT_EQ(fleet.check({two}).verdicts(), "V");
  const Checked smaller = fleet.check({two}, {{"w", "2"}});
  EXPECT_EQ(smaller.verdicts(), "H");
  EXPECT_NE(smaller.text().find("holds (capacity 2 of w)"), std::string::npos) << smaller.text();
  EXPECT_EQ(fleet.check({"true"}, {{"w", "3"}}).text().find("capacity"), std::string::npos);
}

TEST(Fleets, EachRobotOfAnEndlessFleetGetsItsTurnOnlyFromAFairQueue) {
  const std::string robot = crossing_robot + "; !!ask.";
  const std::string live = "forall r: w. G F B(r, inside)";
  EXPECT_EQ(Fleet(lending_gate, robot, 5).check({live}).verdicts(), "H");
  std::string stack = lending_gate;
  stack.replace(stack.find("+>"), 2, "+");
  EXPECT_EQ(Fleet(stack, robot, 5).check({live}).verdicts(), "V");
}

TEST(Fleets, AShallowViolationIsFoundInAnEndlessSpaceAndToldBriefly) {
  const Checked checked =
      Fleet("!count(0). +!count(N) <- !count(N + 1).", "!go. +!go <- +in; -in; !go.", 60)
          .check({"AG count r: w. B(r, in) <= 2"});
  ASSERT_EQ(checked.verdicts(), "V");
  EXPECT_LE(checked.result(0).evidence->traces.at(0).steps.size(), 8U);
}

TEST(Fleets, ATriggerThatIsNeverReachedIsStillTold) {
  const Checked checked = Fleet("idle.", "!go. +!go : ready <- +asked. +!go <- +a; +b; +done.", 30)
                              .check({"G (B(w1, asked) -> F B(w1, done))"});
  EXPECT_EQ(checked.verdicts(), "H");
  EXPECT_TRUE(checked.mentions("is never reached")) << checked.messages();
}

TEST(Fleets, AFaultIsToldOfTheAgentThatMeetsIt) {
  const Checked checked =
      Fleet("@first[atomic] +!hi : not one <- +one. +!hi[source(S)] <- .send(S, achieve, crash).",
            "!go. +!go <- +a; +b; .send(hub, achieve, hi). +!crash <- +doomed; X = 1 div 0.", 12)
          .check({"AG (B(w1, b) -> B(w1, a))"});
  const std::vector<RemarkResult>& remarks = checked.report.runs.at(0).remarks;
  ASSERT_FALSE(remarks.empty()) << checked.text();
  for (const RemarkResult& remark : remarks) {
    std::vector<std::string> doomed;
    for (const TraceStep& step : remark.trace->steps) {
      for (const TraceDeed& deed : step.deeds) {
        append_all(doomed, std::vector(deed.text == "now believes doomed" ? 1 : 0, deed.actor));
      }
    }
    EXPECT_TRUE(std::ranges::any_of(doomed, [&](const std::string& agent) {
      return remark.diagnostic.message.find(agent + " ") != std::string::npos;
    })) << remark.diagnostic.message;
  }
}

TEST(Symmetry, AppliesWhereNamesAreOnlyPassedAndCompared) {
  const std::string greeter = "!go. +!go <- .send(hub, tell, hi). +!win <- +won.";
  const std::string someone_wins = "F exists r: w. B(r, won)";
  for (const char* hub : {
           "+hi[source(S)] : not given <- +given; .send(S, achieve, win).",
           "+hi[source(S)] : last(L) & L \\== S <- .send(L, achieve, win). +hi[source(S)] <- "
           "+last(S); .send(S, achieve, win).",
           "+hi[source(S)] : .count(hi[source(_)], N) & N > 1 <- .broadcast(achieve, win).",
           "+hi[source(S)] <- .concat([S], [], L); .length(L, 1); .send(L, achieve, win).",
       }) {
    EXPECT_EQ(Fleet(hub, greeter, 2).reduced(someone_wins), "HS") << hub;
  }
}

// In each of these w1 and no other wins. Were the copies taken for one, w2 could win too.
TEST(Symmetry, EndsWhereAStepDependsOnSpelling) {
  const std::string greeter = "!go. +!go <- .send(hub, tell, hi). +!win <- +won.";
  const std::string all_heard =
      "@all[atomic] +hi[source(S)] : other(T) <- !choose(S, T). "
      "@one[atomic] +hi[source(S)] <- +other(S). +!choose(S, T) <- ";
  for (const char* choice : {
           "if (S < T) { .send(S, achieve, win) } else { .send(T, achieve, win) }.",
           ".min([S, T], W); .send(W, achieve, win).",
           ".sort([S, T], [W|_]); .send(W, achieve, win).",
           "?hi[source(W)]; .send(W, achieve, win).",
           ".concat(w, 1, W); .send(W, achieve, win).",
           "if (.substring(\"1\", S)) { .send(S, achieve, win) } else { .send(T, achieve, win) }.",
           ".send(w1, achieve, win).",
       }) {
    const Fleet fleet(all_heard + choice, greeter, 2);
    EXPECT_EQ(fleet.reduced("F exists r: w. B(r, won)"), "H") << choice;
    EXPECT_EQ(fleet.check({"forall r: w. EF B(r, won)"}).verdicts(), "V") << choice;
  }
}

TEST(Symmetry, KeepsFairnessToEachCopy) {
  const Fleet spinning("idle.", "!go. +!go <- +on; -on; +been; !go.", 3);
  EXPECT_EQ(spinning.reduced("F forall r: w. B(r, been)"), "HS");
  EXPECT_EQ(spinning.reduced("F forall r: w. B(r, been)", {}), "VS");
  EXPECT_EQ(spinning.reduced("G F forall r: w. B(r, on)"), "VS");
}

TEST(PartialOrder, FollowsANameThroughOthersAndTheWorld) {
  const std::string late = "!go. +!go <- .send(hub, achieve, note); +a; if (poked) { +early }.";
  EXPECT_EQ(
      Fleet("+!note[source(S)] <- .send(S, tell, poked).", late, 2).reduced("AG !B(w1, early)"),
      "V");
  EXPECT_EQ(
      Fleet("+seen(S) <- .send(S, tell, poked).", "!go. +!go <- show; +a; if (poked) { +early }.",
            2, "action show by A do +seen(A); percept seen(A) to hub if seen(A);")
          .reduced("AG !B(w1, early)"),
      "V");
}

TEST(PartialOrder, KeepsTheRacesOnOneFactAndNoOthers) {
  const std::string world =
      "action take by A if ~held(_) do +held(A); action step(P) by A do -at(A, _), +at(A, P);"
      "percept at(P) to A if at(A, P);";
  EXPECT_EQ(Fleet("idle.", "!go. +!go <- take; +won. -!go.", 2, world).reduced("AG !B(w2, won)"),
            "V");
  const Checked apart = Fleet("idle.", "!go. +!go <- step(a); step(b); +done.", 25, world)
                            .check({"F forall r: w. B(r, done)"});
  EXPECT_EQ(apart.verdicts(), "H");
  EXPECT_LT(states_kept(apart), 5'000U);
}

TEST(PartialOrder, AnAgentThatLosesALetterToItselfSleepsSoundly) {
  const Fleet fleet("!go. +!go <- .send(hub, tell, hi).", "!go. +!go <- .send(hub, tell, hi).", 2,
                    "message _ -> _ : _ _ do choose { deliver | skip };");
  EXPECT_EQ(fleet.reduced("F B(hub, hi)"), "VS");
}

TEST(PartialOrder, LeavesAHiddenChoiceOpenForBranchingTime) {
  const Fleet fleet("!go. +!go <- .random([0, 1], X); if (X == 0) { +left } else { +right }.",
                    "!go. +!go <- +done.", 2);
  EXPECT_EQ(fleet.reduced("EF (B(w1, done) & EF B(hub, left) & EF B(hub, right))", {}), "H");
}

TEST(Forgetting, ALoopDoesNotReviveThePlanThatItIsIn) {
  const Fleet fleet("idle.", "a. item(1). !go. +!go : a <- for (item(X)) { +had(X) }; +done.", 2);
  EXPECT_EQ(fleet.reduced("AG !(B(w1, done) & B(w2, done))"), "VS");
}

TEST(PartialOrder, DoesNotLetASilentLoopPutOthersOff) {
  const Fleet fleet("!spin. +!spin <- !spin.", "!go. +!go <- +done.", 2);
  EXPECT_EQ(fleet.reduced("AG !B(w1, done)"), "V");
  EXPECT_EQ(fleet.reduced("AG EF B(w1, done)", {}), "H");
}

}  // namespace
}  // namespace doxa::bdi::testing
