#include "threads.hpp"

namespace doxa::java::testing {
namespace {

std::string ends(const std::string& statements, const std::string& members = {},
                 Schedule schedule = {}) {
  return Interleavings(statements, members, schedule).outcomes();
}

constexpr const char* adds = "static synchronized void add(Object x) { out += x; }";

TEST(JavaThreads, SleepersWakeInAnyOrderUnlessTimeIsModelled) {
  const std::string program = R"(
      for (int i : new int[] {20, 10}) new Thread(() -> { Thread.sleep(i); add(i); }).start();)";
  EXPECT_EQ(ends(program, adds), "1020 | 2010");
  EXPECT_EQ(ends(program, adds, {.is_timed = true}), "1020");
}

TEST(JavaThreads, KeepRegistersOfEveryKindAndTheirChoices) {
  EXPECT_EQ(ends(R"(
      class Worker extends Thread {
        public void run() {
          long big = 1L << 40; double random = Math.random(); String name = getName();
          Thread.yield();
          out = name + big + (random < 0.5) + (currentThread() == this);
        }
      }
      Thread t = new Worker(); t.setName("w"); t.start(); t.join(); out += t.isAlive();)"),
            "w1099511627776falsetruefalse | w1099511627776truetruefalse");
}

TEST(JavaThreads, MonitorsExcludeAreReentrantAndAreLeftByExceptions) {
  EXPECT_EQ(ends(R"(
      for (String s : List.of("a", "b")) new Thread(() -> {
        try { synchronized (Main.class) { add(s); Thread.sleep(1); add(s); throw new Error(); } }
        catch (Error e) {}
      }).start();)",
                 adds),
            "aabb | bbaa");
  EXPECT_EQ(ends("new Object().notify();"),
            " | java.lang.IllegalMonitorStateException: current thread is not owner");
}

TEST(JavaThreads, NotifyWakesAnyOneWaiter) {
  const auto program = [](const std::string& wake) {
    return R"(Object lock = new Object();
        for (String s : List.of("a", "b"))
          new Thread(() -> { synchronized (lock) { lock.wait(); out += s; } }).start();
        Thread.sleep(5);
        synchronized (lock) { lock.)" +
           wake + "(); out += 0; }";
  };
  EXPECT_EQ(ends(program("notify"), "", {.is_timed = true}), "0a | 0b");
  EXPECT_EQ(ends(program("notifyAll"), "", {.is_timed = true}), "0ab | 0ba");
}

TEST(JavaThreads, AnInterruptEndsAWait) {
  EXPECT_EQ(ends(R"(
      Thread t = new Thread(() -> {
        try { synchronized (out) { out.wait(); } }
        catch (InterruptedException e) { out += "woken " + Thread.interrupted(); }
      });
      t.start(); Thread.yield(); t.interrupt(); t.join();)"),
            "woken false");
}

TEST(JavaThreads, APoolQueuesWhatItHasNoThreadFor) {
  const auto program = [](int size) {
    return fmt::format("ExecutorService pool = Executors.newFixedThreadPool({});", size) + R"(
        pool.execute(() -> { Thread.sleep(1); add("a"); });
        Future<Integer> f = pool.submit(() -> { add("b"); return 7; });
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.DAYS);
        add(f.get());)";
  };
  EXPECT_EQ(ends(program(1), adds, {.is_timed = true}), "ab7");
  EXPECT_EQ(ends(program(2), adds, {.is_timed = true}), "ba7");
}

TEST(JavaThreads, ExitEndsThemAll) {
  EXPECT_EQ(ends(R"(new Thread(() -> { Thread.sleep(9); out += "late"; }).start();
                    try { System.exit(0); } finally { out += "finally"; })",
                 "", {.is_timed = true}),
            "exit");
}

TEST(JavaThreads, ThoseThatHaveEndedLeaveNoTrace) {
  const Interleavings runs(R"(
      while (true) { Thread t = new Thread(() -> { synchronized (out) {} }); t.start(); t.join(); })");
  EXPECT_EQ(runs.outcomes(), "");
  EXPECT_LE(runs.states.size(), 8U);
}

TEST(JavaThreads, AreUnsupportedUnlessTheHostRunsThem) {
  EXPECT_EQ(
      outcome("synchronized (Main.class) { Thread.sleep(5); show(1); } new Thread().start();"),
      "1unsupported at 2: a thread");
}

TEST(JavaProgram, TellsWhatItReaches) {
  const Linked linked(main_class("show(\"seen\");", "static void unused() { show(\"unseen\"); }"));
  EXPECT_TRUE(linked.program.reaches("Main.show"));
  EXPECT_FALSE(linked.program.reaches("Main.unused"));
  EXPECT_EQ(linked.program.user_strings(), std::set<std::string>{"seen"});
}

}  // namespace
}  // namespace doxa::java::testing
