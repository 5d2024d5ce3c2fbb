// The program as a user meets it.

#include <gtest/gtest.h>

#include <array>

#include "support/counter_model.hpp"
#include "support/doxa_process.hpp"

namespace doxa::testing {
namespace {

constexpr const char* uav = "examples/can/uav.can";
constexpr const char* philosophers = "examples/labs/philosophers.labs";

struct CommandCase {
  std::vector<std::string> arguments;
  int status;
  std::string out;  ///< A part of what each stream must hold.
  std::string err;
  std::string input;
};

class Program : public ::testing::Test {
 protected:
  static void expect(const std::vector<CommandCase>& cases) {
    for (const CommandCase& test : cases) {
      const Finished done = run_doxa(test.arguments, test.input);
      EXPECT_TRUE(done.status == test.status && done.printed(test.out) && done.complained(test.err))
          << ::testing::PrintToString(test.arguments) << " gave " << done.status << ":\n"
          << done.out << done.err;
      EXPECT_FALSE(done.printed("\x1b") || done.complained("\x1b"));
    }
  }

  ScratchFolder scratch;
  std::string counter = scratch.write("counter.ispl", counter_model("3"));
  std::string endless = scratch.write("endless.ispl", counter_model("2000000000"));
};

TEST_F(Program, ExitsWithTheVerdictOnTheRequirements) {
  expect({
      {{"check", "examples/can/uav_sequential.can"}, 0, "1 requirement: 1 holds"},
      {{"check", uav}, 1, "Why 'always succeeds' is violated:"},
      {{"-dynamic", uav}, 1, "1 violated"},
      {{"check", uav, "--property", "always fails"}, 0, "Why the answer to 'always fails' is no"},
      {{"check", uav, "--max-states", "3"}, 3, "the limit of 3 states was reached"},
      {{"check", counter, "--no-properties", "-f", "EF top"}, 0, "Why 'EF top' holds"},
      {{"check", counter, "--fairness", "!top"}, 3, "vacuous (no fair run)", "no run is fair"},
      {{"check", counter, "--engine", "bdd", "--json"}, 1, R"("engine": "bdd")"},
      {{"check", counter, "--format", "mcmas"}, 0, "number of reachable states = 4\n"},
      {{"explore", counter}, 0, "4 states, 4 transitions, 0 deadlocks"},
      {{"explore", counter, "--json"}, 0, R"("states": "4")"},
      {{"explore", endless, "--timeout", "0.2"}, 3, "not finished: the time limit of 0.2 s"},
      {{"check", endless, "--timeout", "0.2"}, 3, "the time limit of 0.2 s was reached"},
      {{"lint", counter}, 0, "no errors"},
      {{"--version"}, 0, "doxa 0."},
      {{"--help"}, 0, "Commands:"},
      {{"help", "run"}, 0, "--interactive"},
  });
}

TEST_F(Program, AFaultOfTheModelIsShownWithItsRunAndIsNoBadInput) {
  const std::string faulty = scratch.write("faulty.labs", R"(
    system { environment = cell[2]: 0  spawn = Writer: 1 }
    agent Writer { interface = i: 0  Behavior = cell[i] <-- 1; i <- i + 1; Behavior }
    check { Moves = eventually forall Writer w, i of w = 1
            Small = always forall Writer w, i of w < 5 })");
  expect({
      {{"check", faulty}, 3, "A run to the error", "faulty.labs:3:"},
      {{"check", faulty, "--property", "Moves"}, 3, "1 holds, but the model may go wrong"},
      {{"check", faulty, "--property", "Moves", "--allow", "fault"}, 0, "1 holds ("},
      {{"run", faulty, "--allow", "fault"}, 0, "The run cannot go on"},
      {{"run", faulty}, 3, "The run cannot go on", "error:"},
  });
}

TEST_F(Program, RefusesBadInput) {
  const std::string broken = scratch.write("broken.ISPL", "Agent\n\n  ;");
  const std::string nameless = scratch.write("counter.txt", counter_model("3"));
  expect({
      {{}, 2, "", "usage:"},
      {{"check", broken}, 2, "", "broken.ISPL:3:3: error:"},
      {{"check", broken, "--json"}, 2, R"("line": 3)"},
      {{"check", broken, "--format", "mcmas"}, 255, "broken.ISPL has error(s).\n"},
      {{"check", "--json", "--nonsense"}, 2, R"("message": "there is no flag --nonsense")"},
      {{"check", "absent.can"}, 2, "", "cannot read 'absent.can'"},
      {{"check", nameless}, 2, "", "cannot tell the language"},
      {{"lint", nameless, "--lang", "ispl"}, 0},
      {{"check", counter, "--sync"}, 2, "", "--sync does not apply to the language ispl"},
      {{"check", counter, "-f", "top", "-f", "AG ("}, 2, "", "<-f 2>:1:5: error:"},
      {{"check", counter, "--fairness", "GF top"}, 2, "", "about a single state"},
      {{"check", uav, "--property", "can fial"}, 2, "", "did you mean 'can fail'?"},
      {{"check", "examples/bdi/ferry.gl", "-f", "true", "--engine", "bdd"},
       2,
       "",
       "the engine bdd needs"},
      {{"check", uav, "--engine", "fast"}, 2, "", "there is no engine 'fast'"},
      {{"explore", counter, "--engine", "ic3"}, 2, "", "cannot count states"},
      {{"replay", counter, counter}, 2, "", "this is not valid JSON"},
  });
}

TEST_F(Program, AdvisesOnCommonSlips) {
  const std::string agent = scratch.write("kettle.asl", "!tea. +!tea <- +served.");
  const std::string psl = scratch.write("kettle.psl", "done: <> B(kettle, served)");
  const std::string diners = "examples/labs/philosophers.labs";
  expect({
      {{"check", agent}, 0, "no-race", "did you mean to add -p " + psl},
      {{"check", agent, "--no-properties"}, 2, "", "did you mean to add -p " + psl},
      {{"check", psl}, 2, "", "doxa check MODEL -p " + psl},
      {{"check", agent, "-f", psl}, 2, "", "a file of them follows -p"},
      {{"check", agent, "-f", "F served"}, 2, "", "B(agent, belief)"},
      {{"check", counter, "-p", "AF top"}, 2, "", "a formula itself follows -f"},
      {{"check", counter, "-f", "AF", "top"}, 2, "", "in single quotes"},
      {{"check", diners, "n=2-4", "lefties=0"}, 2, "", "write n=2..4"},
      {{"check", diners, "n=2", "lefties=0", "-f", "AG p.forks < 2"}, 2, "", "write 'forks of p'"},
  });
}

TEST_F(Program, SaysWhatToTryAfterAVacuousUnfairOrUnknownResult) {
  const std::string tally = "tests/cli/schema_1/tally.labs";
  const std::string busy = scratch.write("busy.gwen", R"(GWENDOLEN
    :name: spinner :Initial Beliefs: :Initial Goals: never [achieve]
    :Plans: +!never [achieve] : {True} <- spin;
    :name: worker :Initial Beliefs: :Initial Goals: work [perform]
    :Plans: +!work [perform] : {True} <- +done;)");
  expect({
      {{"check", counter, "--fairness", "!top"}, 3, "", "hint: leave out the fairness conditions"},
      {{"check", philosophers, "n=2", "lefties=0"}, 1, "", "hint: -f 'AG EX true' shows a run"},
      {{"check", tally, "n=2"}, 1, "", "'Finishes' is unfair: its loop always could give a turn"},
      {{"check", busy, "-f", "F B(worker, done)"}, 1, "", "hint: to rule that out, try --fair"},
      {{"check", uav, "--max-states", "3"}, 3, "Try a higher limit"},
  });
  EXPECT_FALSE(run_doxa({"check", tally, "n=2", "--fair"}).complained("unfair"));
  EXPECT_FALSE(run_doxa({"check", uav}).complained("unfair"));
}

TEST_F(Program, TellsLabsLikeTheOthersUnlessSliversFormIsAsked) {
  expect({
      {{"check", philosophers, "n=2", "lefties=0"}, 1, "\n      2  Philosopher "},
      {{"check", philosophers, "n=2", "lefties=0", "--format", "sliver"}, 1, "\n<step 1>\n"},
      {{philosophers, "n=2", "lefties=1", "--simulate", "1", "--steps", "2"}, 0, "\n<step 1>\n"},
  });
}

TEST_F(Program, SweepsOverParameters) {
  const std::string saved = scratch.path("sweep.json");
  const std::string shrinking = scratch.write("shrinking.labs", R"(
    system { extern = _n  environment = cell[2 - _n]: 0  spawn = Idler: 1 }
    agent Idler { Behavior = Skip; Behavior }
    check { Zero = always cell[0] = 0 })");
  expect({
      {{"check", philosophers, "n=2..3", "lefties=0,1", "--property", "NeverAllWaiting", "-q"},
       1,
       "  lefties  n  states  NeverAllWaiting\n"
       "        0  2       6  violated\n"
       "        0  3      14  violated\n"
       "        1  2       5  holds\n"
       "        1  3      12  holds\n"},
      {{"explore", philosophers, "n=2,4", "lefties=0", "-q"}, 0, "  4      34           88  "},
      {{"run", philosophers, "n=2..3", "lefties=1", "--runs", "5", "--steps", "5"}, 0, "100.0%"},
      {{"check", philosophers, "n=2..3", "lefties=0", "--json", "-o", saved}, 1},
      {{"replay", philosophers, saved}, 0, "replays  NeverAllWaiting (n=3)"},
      {{"replay", philosophers, saved, "n=2"}, 0, "replays  NeverAllWaiting"},
      {{"replay", philosophers, saved, "n=4"}, 2, "", "no results for these parameters"},
      {{"check", shrinking, "n=1..5", "-q"}, 2, "  1       1  holds\n", "(with n=2)"},
      {{"check", philosophers, "n=3..2"}, 2, "", "not a range of whole numbers"},
      {{"check", philosophers, "n=1..9000000000"}, 2, "", "at most 1000 points"},
      {{"export", philosophers, "n=2..3"}, 2, "", "takes no range"},
  });
}

TEST_F(Program, CopiesAnExampleWithItsFilesAndOverwritesNothing) {
  const std::vector<std::string> copy{"examples", "rescue", "-o", scratch.folder()};
  const std::string project = scratch.path("rescue.ail");
  const std::string environment = scratch.path("rescue.env");
  scratch.path("rescue.gwen");
  expect({
      {{"examples"}, 0, "  uav.can  "},
      {copy, 0, "doxa check rescue.ail -p rescue.psl"},
      {copy, 0},
      {{"lint", project, "-p", scratch.path("rescue.psl")}, 0},
      {{"lint", project, "-o", environment}, 2, "", "would overwrite the input"},
      {{"examples", "auction"}, 2, "", "name auction.ail or auction.omas"},
      {{"examples", "uva.can"}, 2, "", "did you mean 'uav.can'?"},
  });
  scratch.write("rescue.env", "mine");
  expect({{copy, 2, "", "exists, and is not the example's"}});
  EXPECT_EQ(read_whole_file(environment), "mine");
}

TEST_F(Program, Runs) {
  expect({
      {{"run", counter, "--steps", "2"}, 0, "Stopped after 2 steps"},
      {{"run", counter, "--steps", "3"}, 1, "This run breaks"},
      {{"run", counter, "--simulate", "2", "--steps", "1"}, 0, "====== Trace #2 ======"},
      {{"run", counter, "--runs", "50", "--steps", "2"}, 0, "100.0% [92.89%, 100.00%]"},
      {{"run", uav, "--runs", "200", "--seed", "1"}, 1, "Scheduler: each step is chosen"},
      {{"run", counter, "--interactive"}, 0, "Stopped after 2 steps", "", "1\n9\ns\n\nq\n"},
      {{"run", counter, "--interactive"}, 0, "Stopped after 0 steps"},
  });
  const auto estimate = [](const char* threads) {
    return run_doxa({"run", uav, "--runs", "500", "--seed", "4", "--threads", threads}).out;
  };
  EXPECT_EQ(estimate("1"), estimate("3"));
  EXPECT_EQ(run_doxa({"run", uav, "--seed", "4"}).out, run_doxa({"run", uav, "--seed", "4"}).out);
}

TEST_F(Program, ReplaysSavedEvidenceAndSaysWhereItNoLongerFits) {
  const std::string saved = scratch.path("saved.json");
  const std::string simulated = scratch.path("simulated.json");
  std::string text = counter_model("3");
  text.replace(text.find("x < 3"), 5, "x < 2");
  const std::string changed = scratch.write("changed.ispl", text);
  expect({
      {{"check", counter, "-f", "AG K(Watcher, !top)", "--json", "-o", saved}, 1},
      {{"replay", counter, saved}, 0, "replays  AG K(Watcher, !top)"},
      {{"replay", changed, saved}, 1, "But step 3 is not a step of the model."},
      {{"replay", changed, saved, "--json"}, 1, R"("misfit": "step 3 is not a step of the model")"},
      {{"run", counter, "--steps", "3", "--json", "-o", simulated}, 1},
      {{"replay", counter, simulated}, 0, "replays  simulated run 1"},
      {{"replay", uav, "tests/cli/schema_1/uav.json"}, 0, "replays  always succeeds"},
  });
}

TEST_F(Program, ExportsWholeFilesOrNone) {
  const std::string old = scratch.write("old.aut", "precious");
  const std::array parts{scratch.path("c.tra"), scratch.path("c.sta"), scratch.path("c.lab")};
  expect({
      {{"export", counter, "--format", "aut"}, 0, "des (0, 4, 4)\n"},
      {{"export", "examples/can/patrol.can"}, 0, "belief base 3\" {"},
      {{"export", "examples/can/patrol.can", "--format", "aut"}, 2, "", "needs -o FILE"},
      {{"export", counter, "--format", "dimacs", "--bound", "4"}, 0, "p cnf "},
      {{"export", counter, "--format", "prism", "-o", parts[0]}, 0},
      {{"export", endless, "--format", "aut", "--max-states", "9", "-o", old}, 3, "", "9 states"},
      {{"export", counter, "-o", counter}, 2, "", "would overwrite the input"},
      {{"export", counter, "-o", scratch.folder() + "/no/such.dot"}, 2, "", "cannot write"},
      {{"check", counter, "-o", "/dev/full"}, 2, "", "No space left"},
  });
  EXPECT_EQ(read_whole_file(parts[0]), "4 4 4\n0 0 1 1\n1 0 2 1\n2 0 3 1\n3 0 3 1\n");
  EXPECT_EQ(read_whole_file(parts[2]), "0=\"init\" 1=\"deadlock\" 2=\"top\"\n0: 0\n3: 2\n");
  EXPECT_EQ(read_whole_file(old), "precious");
}

TEST_F(Program, CtrlCLeavesPartialResults) {
  // The note about --backend appears once Ctrl-C is handled.
  DoxaProcess process({"check", endless, "--backend", "none", "--timeout", "60"});
  for (int tries = 0; tries < 6000 && process.errors_so_far().empty(); ++tries) {
    usleep(5000);
  }
  usleep(100'000);
  kill(process.id(), SIGINT);
  const Finished done = process.wait();
  EXPECT_EQ(done.status, 3);
  EXPECT_TRUE(done.printed("the search was interrupted")) << done.out << done.err;
}

TEST_F(Program, AClosedPipeEndsAnEndlessRunQuietly) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  close(ends[0]);
  const Finished done = DoxaProcess({"run", endless, "--steps", "0"}, "", ends[1]).wait();
  close(ends[1]);
  EXPECT_EQ(done.status, 0);
  EXPECT_EQ(done.err, "");
}

}  // namespace
}  // namespace doxa::testing
