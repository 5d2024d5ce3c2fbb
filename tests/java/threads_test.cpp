#include "threads.hpp"

#include <sstream>

#include "doxa/base/random.hpp"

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

TEST(JavaThreads, LoseUpdatesOnlyWithoutALock) {
  const auto twice = [](const std::string& update) {
    return ends("for (int i = 0; i < 2; i++) new Thread(() -> { " + update + " }).start();",
                R"(static int count; static Lock lock = new ReentrantLock();
                   static AtomicInteger atomic = new AtomicInteger();
                   static Map<String, Integer> map = new ConcurrentHashMap<>(Map.of("k", 0));
                   static ReadWriteLock both = new ReentrantReadWriteLock();
                   static Semaphore one = new Semaphore(1);
                   static class Late { static int[] cell = {0}; }
                   static String result() {
                     return "" + (count + atomic.get() + map.get("k") + Late.cell[0]); })");
  };
  EXPECT_EQ(twice("count++;"), "1 | 2");
  EXPECT_EQ(twice("Late.cell[0]++;"), "1 | 2");
  EXPECT_EQ(twice("map.put(\"k\", map.get(\"k\") + 1);"), "1 | 2");
  EXPECT_EQ(twice("both.readLock().lock(); count++; both.readLock().unlock();"), "1 | 2");
  EXPECT_EQ(twice("both.writeLock().lock(); count++; both.writeLock().unlock();"), "2");
  EXPECT_EQ(twice("lock.lock(); count++; lock.unlock();"), "2");
  EXPECT_EQ(twice("lock.lock(); count++;"), "1");
  EXPECT_EQ(twice("one.acquire(); count++; one.release();"), "2");
  EXPECT_EQ(twice("atomic.updateAndGet(n -> n + 1);"), "2");
  EXPECT_EQ(twice("map.merge(\"k\", 1, (a, b) -> a + b);"), "2");
}

TEST(JavaThreads, CanBeSeenBetweenAWriteAndAReleaseOrTheirEnd) {
  const std::string members = "static int x; static final Lock lock = new ReentrantLock();";
  EXPECT_EQ(ends(R"(new Thread(() -> { Lock own = lock; own.lock(); x = 1; own.unlock(); }).start();
                    if (x == 1) out += lock.tryLock();)",
                 members),
            " | false | true");
  EXPECT_EQ(ends("Thread t = new Thread(() -> x = 1); t.start(); if (x == 1) out += t.isAlive();",
                 members),
            " | false | true");
}

TEST(JavaThreads, ChangeACollectionUnderAnIterator) {
  const auto program = [](const std::string& guard) {
    return R"(Set<Integer> set = Collections.synchronizedSet(new HashSet<>(List.of(1, 2)));
              new Thread(() -> set.add(3)).start();)" +
           guard + "{ for (int each : set) out += each; }";
  };
  EXPECT_EQ(ends(program("synchronized (set)")), "12 | 123");
  EXPECT_NE(ends(program("")).find("ConcurrentModificationException"), std::string::npos);
}

TEST(JavaThreads, TakeOneStepEachIfTheyDoNotRace) {
  const auto states = [](const std::string& body) {
    return Interleavings(
               "int[] cells = new int[3]; Thread[] all = new Thread[2];"
               "for (int k : new int[] {0, 1}) all[k] = new Thread(() -> {" +
               body + "}); all[0].start(); all[1].start();")
        .states.size();
  };
  EXPECT_EQ(states("for (int i = 0; i < 500; i++) cells[k] += cells[2] + 1;"),
            states("cells[k] = 1;"));
  EXPECT_EQ(states("synchronized (cells) { for (int i = 0; i < 500; i++) cells[2]++; }"),
            states(""));
}

TEST(JavaThreads, RaceBeyondWhatATrialSees) {
  const std::string members = R"(static int count; static String result() { return "" + count; })";
  EXPECT_EQ(ends(R"(new Thread(() -> { for (int i = 0; i < 400000; i++) {} count++; }).start();
                    count++;)",
                 members),
            "1 | 2");
}

TEST(JavaThreads, YieldWhenTheySpin) {
  EXPECT_EQ(ends(R"(Queue<String> queue = new ConcurrentLinkedQueue<>();
                    new Thread(() -> { Thread.sleep(5); queue.add("seen"); }).start();
                    while (queue.isEmpty()) { for (String each : List.of("a", "b")) {} }
                    out = queue.poll();)",
                 "", {.is_timed = true, .is_recorded = true}),
            "seen");
  EXPECT_EQ(ends(R"(new Thread(() -> { Thread.sleep(5); out = "set"; }).start();
                    while (out.isEmpty()) Thread.yield();)",
                 "", {.is_timed = true}),
            "set");
  EXPECT_EQ(ends(R"(new Thread(() -> { Thread.sleep(5); out = "set"; }).start();
                    while (out.isEmpty()) {}
                    out += " seen";)"),
            "set seen");
}

TEST(JavaThreads, HandItemsOver) {
  for (const std::string kind : {"ArrayBlockingQueue<>(1)", "LinkedBlockingQueue<>()",
                                 "LinkedBlockingDeque<>(1)", "PriorityBlockingQueue<>()"}) {
    EXPECT_EQ(ends("BlockingQueue<String> queue = new " + kind + R"(;
        CountDownLatch done = new CountDownLatch(1);
        new Thread(() -> { queue.put("a"); queue.put("b"); done.countDown(); }).start();
        out = queue.take() + queue.poll(1, TimeUnit.SECONDS);
        done.await();)"),
              "ab | anull")
        << kind;
  }
  EXPECT_EQ(ends(R"(Lock lock = new ReentrantLock(); Condition filled = lock.newCondition();
      new Thread(() -> { lock.lock(); out = "a"; filled.signal(); lock.unlock(); }).start();
      lock.lock(); if (out.isEmpty()) filled.await(); out += "b"; lock.unlock();)"),
            "ab");
}

TEST(JavaThreads, TimersFireByTheirAlarms) {
  const std::string timer = R"(
      Timer timer = new Timer();
      timer.schedule(new TimerTask() { public void run() { add("o"); } }, 25);
      timer.scheduleAtFixedRate(new TimerTask() {
        int left = 3;
        public void run() { add("p"); if (--left == 0) cancel(); }
      }, 10, 10);)";
  EXPECT_EQ(ends(timer, adds, {.is_timed = true}), "ppop");
  EXPECT_EQ(ends(timer, adds), "oppp | popp | ppop | pppo");
  EXPECT_EQ(ends(R"(
      ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
      pool.scheduleWithFixedDelay(() -> { add("d"); Thread.sleep(7); }, 0, 10, TimeUnit.MILLISECONDS);
      pool.schedule(() -> add("never"), 30, TimeUnit.MILLISECONDS).cancel(false);
      add(pool.schedule(() -> "v", 33, TimeUnit.MILLISECONDS).get());
      pool.shutdown();
      add(pool.awaitTermination(1, TimeUnit.SECONDS));)",
                 adds, {.is_timed = true}),
            "ddvtrue");
}

TEST(JavaThreads, MeetAtABarrier) {
  EXPECT_EQ(ends(R"(CyclicBarrier all = new CyclicBarrier(2, () -> add("-"));
      ExecutorService pool = Executors.newCachedThreadPool(task -> new Thread(task, "named"));
      for (String s : List.of("a", "b")) pool.execute(() -> { add(s); all.await(); add(0); });)",
                 adds),
            "ab-00 | ba-00");
}

TEST(JavaThreads, LeaveWhatEndsThemToTheirHandlerOrTheHost) {
  EXPECT_EQ(ends(R"(Thread t = Thread.ofVirtual().unstarted(() -> { throw new Error("one"); });
                    t.setUncaughtExceptionHandler((thread, e) -> out += e.getMessage());
                    t.start(); throw new Error("two");)"),
            "java.lang.Error: two | one");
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

TEST(JavaThreads, ServeAHostThatFinishesParksAndDiscardsThem) {
  const Linked linked(main_class(""), R"(
      static void say(Object x) { System.out.print(x + " "); }
      static void start() {
        Threads.configure(false, false, false);
        Thread holder = Threads.spawn("b", () -> {
          synchronized (Entry.class) { Thread.sleep(1); Threads.park(); say("on"); Threads.park(); }
        });
        Thread waiter = Threads.spawn("a", () -> { synchronized (Entry.class) { say("in"); } });
        say(Threads.keyOf(Threads.runnable()[0]));
        say(Threads.finish(holder) || Threads.finish(waiter) || !Threads.isIdle());
        Threads.unpark(holder);
        say(Threads.finish(holder));
        Threads.discard(holder);
        say(Threads.finish(waiter));
      })");
  EXPECT_EQ(linked.paths(), "a false on false in true ");
}

TEST(JavaThreads, AreNeglectedUntilEachHasHadAStep) {
  const Linked linked(main_class(""), R"(
      static void start() {
        Threads.configure(false, true, false);
        for (String key : "abc".split("")) Threads.spawn(key, () -> { while (true) Thread.sleep(1); });
        for (int index : new int[] {0, 0, 2, 0, 1, 1}) {
          Threads.step(Threads.runnable()[index]);
          System.out.print(Threads.neglects() ? "n" : "-");
        }
      })");
  EXPECT_EQ(linked.paths(), "nnnn-n");
}

TEST(JavaThreads, AreUnsupportedUnlessTheHostRunsThem) {
  EXPECT_EQ(
      outcome("synchronized (Main.class) { Thread.sleep(5); show(1); } new Thread().start();"),
      "1unsupported at 2: a thread");
}

TEST(JavaThreads, FromDamagedTextAreRefusedOrHarmless) {
  const Interleavings runs(
      R"(
      int[][] rows = {{1}}; List<String> list = new ArrayList<>(); double random = Math.random();
      synchronized (list) { list.add(String.join("", new String[] {"a", nap(7L)})); }
      rows[0][0] = list.size() + (random < 0.5 ? 1 : 0);)",
      "static String nap(Object n) { Thread.sleep(1); return \"\" + (Long) n; }");
  const Program& program = runs.linked.program;
  std::vector<Word> words;
  runs.heaps.copy(*std::next(runs.states.begin()), words);
  const std::string text = Machine::to_text(program, words);
  std::vector<std::string> numbers;
  std::istringstream stream(text);
  for (std::string number; stream >> number;) {
    numbers.push_back(number);
  }
  // To put one number in another's place often gives a reference to an object of the wrong class.
  Random random(1);
  Machine machine(program);
  int refused = 0;
  for (int round = 0; round < 4000; ++round) {
    std::vector<std::string> damaged = numbers;
    damaged[random.below(numbers.size())] = numbers[random.below(numbers.size())];
    const auto read = Machine::from_text(program, fmt::format("{}", fmt::join(damaged, " ")));
    refused += read ? 0 : 1;
    if (read) {
      machine.restore(*read);
      machine.call(program.entry("turn"));
      const Halt halt = machine.run();
      // What only a wrong class could cause.
      EXPECT_EQ(halt.message.find("does not implement"), std::string::npos);
    }
  }
  EXPECT_GT(refused, 2000);
  EXPECT_LT(refused, 4000);
}

}  // namespace
}  // namespace doxa::java::testing
