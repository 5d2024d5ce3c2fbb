// Engines that misbehave in one way each, and what the caller makes of them.

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support/checking.hpp"
#include "support/counter_model.hpp"

namespace doxa::testing {
namespace {

[[noreturn]] void spin_for_ever(const Task& /*task*/) {
  for (std::atomic<unsigned> turns = 0;; ++turns) {
  }
}

void answer_first_then_spin(const Task& task) {
  task.observer.answer(0, {Verdict::Holds});
  spin_for_ever(task);
}

void answer_last_then_spin(const Task& task) {
  task.observer.answer(task.properties.size() - 1, {Verdict::Violated});
  spin_for_ever(task);
}

void answer_once_first_is_settled(const Task& task) {
  while (task.properties.size() == 2 && !task.observer.is_settled(0)) {
    usleep(1000);
  }
  task.observer.answer(task.properties.size() - 1, {Verdict::Violated});
  spin_for_ever(task);
}

void answer_all(const Task& task, const Answer& answer) {
  for (std::size_t i = 0; i < task.properties.size(); ++i) {
    task.observer.answer(i, answer);
  }
}

void say_all_hold(const Task& task) {
  answer_all(task, {Verdict::Holds});
}

void say_out_of_reach(const Task& task) {
  answer_all(task, {Verdict::Unknown, {Reason::Kind::Unsupported, "out of reach"}});
}

void hoard_memory(const Task& /*task*/) {
  std::vector<std::vector<char>> hoard;
  while (hoard.size() < 1000) {
    hoard.emplace_back(1 << 20, 'x');
    usleep(500);
  }
}

class RaceTest : public ::testing::Test {
 protected:
  Checked run(const std::vector<Engine>& engines, Settings settings) {
    settings.engine = engines.size() == 1 ? engines.front().name : "auto";
    CheckOptions options = options_for(settings);
    options.engines = engines;
    Budget budget(settings.limits);
    return {check(file_, options, budget)};
  }

  std::string failure_of(decltype(Engine::check) check) {
    try {
      run({{"bdd", true, check}}, {});
    } catch (const InternalError& error) {
      return error.what();
    }
    return "no failure";
  }

  void TearDown() override { EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a process is left"; }

 private:
  LoadedFile file_{request_for("counter.ispl", counter_model("3"))};
};

TEST_F(RaceTest, AnEngineThatIgnoresTheClockIsKilledAndKeepsItsAnswers) {
  const Checked checked =
      run({{"bdd", true, answer_first_then_spin}}, {.limits = {.seconds = 0.5}});
  EXPECT_EQ(checked.verdicts(), "HU");
  EXPECT_EQ(summary_of(checked.result(1).reason), "the time limit of 0.5 s was reached");
}

TEST_F(RaceTest, AnEngineThatIgnoresTheMemoryLimitIsKilled) {
  const Limits limits{.seconds = 60, .bytes = resident_bytes() + (32 << 20)};
  const Checked checked = run({{"bdd", true, hoard_memory}}, {.limits = limits});
  EXPECT_EQ(checked.verdicts(), "UU");
  EXPECT_TRUE(checked.result(0).reason.root().kind == Reason::Kind::MemoryLimit) << checked.text();
}

TEST_F(RaceTest, TheOthersGoOnWhenOneRunsOutOfMemory) {
  const Limits limits{.seconds = 60, .bytes = resident_bytes() + (32 << 20)};
  const Checked checked =
      run({{"bdd", true, hoard_memory}, {"ic3", true, say_all_hold}}, {.limits = limits});
  EXPECT_EQ(checked.verdicts(), "HH");
}

TEST_F(RaceTest, EveryEngineGetsATurnOnOneCoreAndEachAnswerNamesItsOwn) {
  const Checked checked = run({{"bdd", true, answer_first_then_spin},
                               {"bmc-sat", true, spin_for_ever},
                               {"ic3", true, answer_last_then_spin}},
                              {.threads = 1});
  EXPECT_EQ(checked.verdicts(), "HV");
  EXPECT_EQ(checked.result(0).engine, "bdd");
  EXPECT_EQ(checked.result(1).engine, "ic3");
}

TEST_F(RaceTest, EnginesHearWhatOthersHaveSettled) {
  const Checked checked =
      run({{"bdd", true, answer_once_first_is_settled}, {"bmc-sat", true, answer_first_then_spin}},
          {.threads = 2});
  EXPECT_EQ(checked.verdicts(), "HV");
}

TEST_F(RaceTest, BoundedEnginesDoNotGoOnAfterTheCompleteOnesHaveGivenUp) {
  const Checked checked =
      run({{"bdd", true, say_out_of_reach}, {"bmc-sat", true, spin_for_ever}}, {.threads = 2});
  EXPECT_EQ(checked.verdicts(), "UU");
  EXPECT_EQ(checked.result(0).reason.value, "out of reach");
}

TEST_F(RaceTest, ALimitOnACompleteEngineLeavesTheOthersRunning) {
  const auto hit_limit = [](const Task&) { throw Stopped(StopReason::Memory); };
  EXPECT_EQ(run({{"bdd", true, hit_limit}, {"ic3", true, say_all_hold}}, {}).verdicts(), "HH");
}

TEST_F(RaceTest, ASpecialistGetsWhatItClaims) {
  const auto claims = [](const Model&, const Formula& formula) { return formula.op() == Op::AG; };
  const Checked checked =
      run({{"explicit", false, say_out_of_reach}, {"expert", false, say_all_hold, nullptr, claims}},
          {});
  EXPECT_EQ(checked.verdicts(), "UH");
  EXPECT_EQ(checked.result(1).engine, "expert");
}

TEST_F(RaceTest, ACrashIsAnInternalError) {
  EXPECT_EQ(failure_of([](const Task&) { std::raise(SIGTERM); }),
            "the engine bdd crashed with signal 15");
  EXPECT_EQ(failure_of([](const Task&) { _exit(0); }), "the engine bdd crashed");
  EXPECT_EQ(failure_of([](const Task&) { throw std::runtime_error("oh"); }),
            "the engine bdd failed: oh");
  EXPECT_EQ(failure_of([](const Task&) {}), "the engine bdd left a property unanswered");
}

TEST_F(RaceTest, EvidenceThatDoesNotReplayIsAnInternalError) {
  const std::string failure = failure_of([](const Task& task) {
    Random random(1);
    const State start = *task.model.space().stepper()->sample_initial(random);
    answer_all(task, {Verdict::Violated, {}, {}, Evidence{{{{start, start}}}}});
  });
  EXPECT_TRUE(failure.ends_with("does not replay: step 1 is not a step of the model")) << failure;
}

}  // namespace
}  // namespace doxa::testing
