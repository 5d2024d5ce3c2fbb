// What a program has from outside itself: draws, times and files; and what the host can ask of it.

#include "doxa/java/calls/call_explorer.hpp"
#include "linked.hpp"

namespace doxa::java::testing {
namespace {

TEST(JavaDraws, AreToldAndMerged) {
  const Linked linked(main_class(R"(Random random = new Random(new Date().getTime());
                                    low = random.nextInt(1, 101) <= 20 && Math.random() < 0.25;)",
                                 "static boolean low;"));
  Heaps heaps;
  std::string told;
  for (const Ending& ending : CallExplorer(linked.program, nullptr, heaps)
                                  .explore(fresh_heap, linked.program.entry("start"), {}, true)) {
    told += fmt::format("{}:", ending.decisions.at(0).weight);
    for (const Event& event : ending.events) {
      told += event.kind == Event::Kind::Noted ? " " + event.text + ";" : "";
    }
  }
  EXPECT_EQ(
      told,
      "1: draws 1; draws a number from 0 to 0.25;19: draws 1; draws a number from 0.25 to 1;");
}

TEST(JavaDraws, OfAnyIntCanBeCutDownByARemainder) {
  EXPECT_EQ(outcome("show(new Random().nextInt() % 3);"),
            "0.1667: -2\n0.1667: -1\n0.3333: 0\n0.1667: 1\n0.1667: 2");
  EXPECT_EQ(outcome("show(new Random(7).nextInt() % 10 == (new Random(7).nextInt() + 0) % 10);"),
            "true");
}

TEST(JavaTimes, CanBeShown) {
  EXPECT_EQ(outcome(R"(show(new java.text.SimpleDateFormat("HH:mm").format(new Date()));
                       show(String.format("%5s %.1f", java.time.LocalTime.now(), Math.random()));)"),
            "<time><time> <random>");
  EXPECT_EQ(outcome("if (Calendar.getInstance().get(Calendar.HOUR) > 9) throw new Error();")
                .substr(0, 11),
            "unsupported");
}

TEST(JavaFiles, CanBeWrittenUntilTheyAreClosed) {
  EXPECT_EQ(outcome(R"(var log = new java.io.BufferedWriter(new java.io.FileWriter("log", true));
                       log.write("at " + new Date()); log.close(); show(1); log.newLine();)"),
            "1uncaught at 3: java.io.IOException: Stream closed");
}

TEST(JavaProgram, TellsWhatItReaches) {
  const Linked linked(main_class("show(\"seen\");", "static void unused() { show(\"unseen\"); }"));
  EXPECT_TRUE(linked.program.reaches("Main.show"));
  EXPECT_FALSE(linked.program.reaches("Main.unused"));
  EXPECT_EQ(linked.program.user_strings(), std::set<std::string>{"seen"});
}

}  // namespace
}  // namespace doxa::java::testing
