#include <thread>

#include "doxa/base/random.hpp"
#include "java/linked.hpp"

namespace doxa::java::testing {
namespace {

std::vector<Word> snapshot_of(Machine& machine) {
  std::vector<Word> words;
  machine.snapshot(words);
  return words;
}

TEST(JavaMachine, StopsAtItsLimitsWhateverTheProgramCatches) {
  const auto caught = [](const std::string& statements) {
    return outcome("try {" + statements + "} catch (Throwable t) {} finally { show(1); }",
                   "static void down() { down(); }");
  };
  EXPECT_EQ(caught("while (true) {}"), "limit at 2: more than 50000000 instructions in one call");
  EXPECT_EQ(caught("for (String s = \"a\".repeat(1 << 20);; s.indexOf(\"b\")) {}"),
            "limit at 2: more than 50000000 instructions in one call");
  EXPECT_EQ(caught("down();"), "limit at 3: calls nested more than 10000 deep");
  EXPECT_EQ(caught("show(new int[1 << 30]);"),
            "limit at 2: an array of more than 4194304 elements");
  EXPECT_EQ(caught("for (String s = \"a\";; s += s) {}"),
            "limit at 2: a string of more than 1048576 characters");
  EXPECT_EQ(caught("for (Object[] all = null;; all = new Object[] {all, new long[1 << 20]}) {}"),
            "limit at 2: more than 64 MB of objects");
}

TEST(JavaMachine, CountsChoicesAlongAPath) {
  const Linked linked("", "static void start() { while (true) Model.choose(2); }");
  Machine machine(linked.program);
  Halt halt = linked.call(machine, "start");
  int choices = 0;
  for (Machine copy(linked.program); halt.kind == Halt::Kind::Choice; ++choices) {
    copy = machine;
    copy.choose(1);
    halt = copy.run();
    machine = copy;
  }
  EXPECT_EQ(choices, 10'000);
  EXPECT_EQ(halt.message, "more than 10000 choices in one call");
}

TEST(JavaMachine, PlacesAnUncaughtExceptionWhereItWasMade) {
  EXPECT_EQ(outcome("var e = new IllegalStateException(\"jam\");\nthrow e;"),
            "uncaught at 2: java.lang.IllegalStateException: jam");
  EXPECT_EQ(outcome("\nnew ArrayList<String>().iterator().next();"),
            "uncaught at 3: java.util.NoSuchElementException");
}

TEST(JavaMachine, KeepsWhatIsLiveThroughCollections) {
  EXPECT_EQ(
      outcome("Node list = null; long sum = 0; double half = Math.random() / 2;"
              "for (int i = 0; i < 100000; i++) {"
              "  Node node = new Node(new int[] {i, 1, 2}, list, \"n\" + i % 7);"
              "  try { if (i % 1000 == 0) throw new Error(); } catch (Error e) { list = node; } }"
              "for (; list != null; list = list.next) sum += list.cells[0] + list.name.length();"
              "show(sum + \" \" + (half < 0.5));",
              "record Node(int[] cells, Node next, String name) {}"),
      "4950200 true");
}

TEST(JavaMachine, OffersEachKindOfChoice) {
  const auto paths = [](const std::string& value) {
    return Linked("", "static void start() { long kept = -1; Model.print(kept + \" \" + " + value +
                          "); }")
        .paths();
  };
  EXPECT_EQ(paths("Model.choose(2)"), "-1 0\n-1 1");
  EXPECT_EQ(paths("Model.choose(1)"), "-1 0");
  EXPECT_EQ(paths("Model.uniform(2) + Model.choose(2)"),
            "0.5: -1 00\n0.5: -1 01\n0.5: -1 10\n0.5: -1 11");
  EXPECT_EQ(paths("Model.weighted(new double[] {1, 0, 3})"), "0.25: -1 0\n0.75: -1 2");
  EXPECT_EQ(paths("Model.choose(0)"), "unsupported at 0: a choice with no options");
}

TEST(JavaRandomDoubles, SplitExactlyWhereTheProgramLooks) {
  const auto paths = [](const std::string& statements) {
    return outcome("double r = Math.random();" + statements,
                   "static Double kept; static double[] cell = {0};");
  };
  EXPECT_EQ(paths("show(r < 0.25 ? 1 : r < 0.5 ? 2 : r < 0.1 ? 3 : 4);"),
            "0.25: 1\n0.25: 2\n0.5: 4");
  EXPECT_EQ(paths("show((int) (r * 3) + \" \" + (r > 0.5));"),
            "0.3333: 0 false\n0.1667: 1 false\n0.1667: 1 true\n0.3333: 2 true");
  EXPECT_EQ(paths("show((long) (1.5 - 3 * r));"), "0.1667: 1\n0.6667: 0\n0.1667: -1");
  EXPECT_EQ(paths("show(1 / (r + 1) >= 0.8);"), "0.25: true\n0.75: false");
  EXPECT_EQ(paths("kept = -r; cell[0] = r; show(kept > -0.5); show(cell[0] < 0.5);"),
            "0.5: truetrue\n0.5: falsefalse");
  EXPECT_EQ(paths("if (r == 0.5) show(r + 1);"), "0.5: \n1.11e-16: 1.5\n0.5: ");
  EXPECT_EQ(paths("show(r >= 0 && r < 1 && r == r); show(r * 0);"), "true0.0");
  EXPECT_EQ(paths("show(\"r is \" + r + '.');"), "r is <random>.");
  EXPECT_EQ(paths("show((\"\" + r).length());"),
            "unsupported at 2: looking into the text \"<random>\", part of which is not known");
  EXPECT_EQ(paths("show(\"a\".equals(\"\" + r));"),
            "unsupported at 2: looking into the text \"<random>\", part of which is not known");
  EXPECT_EQ(paths("show(r < Math.random());"),
            "unsupported at 2: an operation on two random doubles");
  EXPECT_EQ(paths("show(1 / (r - 0.5) > 0);"),
            "unsupported at 2: this arithmetic on a random double");
  EXPECT_EQ(paths("show(Math.sqrt(r));"),
            "unsupported at 2: a random double as an argument of java.lang.Math.sqrt");
  EXPECT_EQ(paths("show((int) (r * 1e6));"),
            "unsupported at 2: a cast of a random double with more than 4096 outcomes");
  EXPECT_EQ(paths("show(Double.longBitsToDouble(0x7FF9D0CA00000010L) < 1);"), "false");
}

TEST(JavaSnapshots, DependOnNeitherAddressesNorGarbage) {
  const Linked linked("", R"(
      static Object[] pair;
      static void forwards() { Object a = new int[] {1}; pair = new Object[] {a, "x" + a.equals(a), 5}; }
      static void backwards() {
        pair = new Object[] {new StringBuilder("junk"), new String("xtrue"), Integer.valueOf(5)};
        pair[0] = new int[] {1};
      }
      static void literal() { pair = new Object[] {new int[] {1}, "xtrue", 5}; }
      static void none() { new java.util.ArrayList<Integer>().add(7); }
      static int waits(int unused) { Object dead = new int[unused]; return Model.choose(2); })");
  const auto after = [&](std::string_view entry, std::vector<Value> arguments = {}) {
    Machine machine(linked.program);
    linked.call(machine, entry, std::move(arguments));
    return snapshot_of(machine);
  };
  Machine fresh(linked.program);
  EXPECT_EQ(after("forwards"), after("backwards"));
  EXPECT_NE(after("forwards"), after("literal"));
  EXPECT_EQ(after("none"), snapshot_of(fresh));
  EXPECT_EQ(after("waits", {Value::of_int(1)}), after("waits", {Value::of_int(2)}));
}

TEST(JavaSnapshots, KeepAWeakFieldOnlyIfItsObjectIsReached) {
  const Linked linked("", R"(
      @Weak static Object weak;
      static Object strong;
      static void set(boolean both) { weak = new Object(); strong = both ? weak : null; }
      static int look() { return weak == null ? 0 : weak == strong ? 1 : 2; })");
  for (const bool both : {false, true}) {
    Machine machine(linked.program);
    linked.call(machine, "set", {Value::of_bool(both)});
    const std::vector<Word> words = snapshot_of(machine);
    EXPECT_EQ(linked.call(machine, "look").result.as_int(), both ? 1 : 2);
    machine.restore(words);
    EXPECT_EQ(linked.call(machine, "look").result.as_int(), both ? 1 : 0);
  }
}

const std::string saved_class = main_class(
    "items.add(\"é\" + items.size()); items.add(Mode.ON); items.add(new long[] {-1}); "
    "items.add(Math.random() * 2);"
    "int seen = 3; next = () -> seen;",
    "enum Mode { ON } static List<Object> items = new ArrayList<>(); static IntSupplier next; "
    "static boolean flag;"
    "public static String look() { String all = \"\" + next.getAsInt() + flag; for (Object item : "
    "items) {"
    "all += item instanceof long[] a ? a[0] + \"\" : item instanceof Double d ? d < 5 : item; } "
    "return all; }");
const std::string saved_entries =
    "static void start() { Main.main(); } static String look() { return Main.look(); }";

TEST(JavaSnapshots, MeanTheSameAsTextInAnotherProgram) {
  const Linked first(saved_class, saved_entries);
  const Linked second(saved_class, saved_entries);
  Machine machine(first.program);
  machine.make_string("shifts the numbers of texts");
  first.call(machine, "start");
  const auto words =
      Machine::from_text(second.program, Machine::to_text(first.program, snapshot_of(machine)));
  ASSERT_TRUE(words);
  Machine other(second.program);
  other.restore(*words);
  EXPECT_EQ(other.utf8(second.call(other, "look").result.as_ref()), "3falseé0ON-1true");
}

TEST(JavaSnapshots, FromDamagedTextAreRefusedOrHarmless) {
  const Linked linked(saved_class, saved_entries);
  Machine machine(linked.program);
  linked.call(machine, "start");
  const std::string text = Machine::to_text(linked.program, snapshot_of(machine));
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string damaged = round % 10 == 0 ? text.substr(0, 1 + random.below(text.size())) : text;
    damaged[random.below(damaged.size())] = "0123456789abcdef x"[random.below(18)];
    if (const auto words = Machine::from_text(linked.program, damaged)) {
      machine.restore(*words);
      linked.call(machine, "look");
      machine.restore(*words);
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 2500);
  EXPECT_LT(refused, 5000);
}

TEST(JavaMachine, RecordsEventsAndShowsUsersFields) {
  const Linked linked(
      "public class Main implements Runnable {\n"
      "static final char C = 'c'; static long total; double[] cells = {0.5};\n"
      "public void run() {\nstep(); }\n"
      "void step() { total = 300; System.out.println(Main.C); } }",
      R"(static void start() {
                           Runnable user = new Main();
                           user.run();
                           String[] names = Model.fieldNames(user);
                           Model.note(String.join(",", names) + Model.field(user, 0) + Model.field(user, 1)
                               + Model.arrayElement(Model.field(user, 2), 0) + Model.arrayLength(user)
                               + Model.isUsers(user) + Model.hashesByIdentity(user) + Model.hashesByIdentity(""));
                         })");
  Machine machine(linked.program);
  std::vector<Event> events;
  machine.record(&events);
  linked.call(machine, "start");
  std::string told;
  for (const Event& event : events) {
    told += fmt::format("{}{}:{}|", "PWN"[static_cast<int>(event.kind)], event.location.line(),
                        event.text);
  }
  EXPECT_EQ(told, "W2:cells|W5:total|P5:c|P5:\n|N0:C,total,cellsc3000.5-1truetruefalse|");
}

TEST(JavaMachine, SharesAProgramAmongThreads) {
  const Linked linked(
      main_class("for (int i = 0; i < 2000; i++) last = \"n\" + i;", "static String last;"));
  std::vector<Word> words[2];
  const auto work = [&](int index) {
    Machine machine(linked.program);
    linked.call(machine, "start");
    machine.snapshot(words[index]);
  };
  std::thread other(work, 1);
  work(0);
  other.join();
  EXPECT_EQ(words[0], words[1]);
}

}  // namespace
}  // namespace doxa::java::testing
