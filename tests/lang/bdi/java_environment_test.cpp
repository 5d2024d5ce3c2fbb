#include <gtest/gtest.h>

#include <filesystem>
#include <ranges>

#include "doxa/java/machine.hpp"
#include "doxa/lang/bdi/jvm/host.hpp"
#include "doxa/lang/bdi/mcapl/api.hpp"
#include "lang/bdi/programs.hpp"

namespace doxa::bdi::testing {
namespace {

/// The class World. `members` are on line 2, and `action` on line 4, inside executeAction().
std::string java_world(const std::string& members, const std::string& action = {},
                       const std::string& base = "DefaultEnvironment") {
  return "import ail.mas.*; import ail.mas.scheduling.*; import ail.syntax.*; import ail.util.*; "
         "import ajpf.*; import ajpf.util.choice.*; import java.util.*; class World extends " +
         base + " {\n" + members +
         "\npublic Unifier executeAction(String who, Action act) throws AILexception {\n" + action +
         "\nreturn super.executeAction(who, act); } }\n";
}

class JavaScenario : public Scenario {
 public:
  JavaScenario(std::string program, const std::string& world, Flags flags = {})
      : Scenario(std::move(program), {}, std::move(flags)) {
    settings.flags["--env"] = folder.write("World.java", world);
  }

  /// Formulas between semicolons. The first verdict is that of T.
  Checked claims(std::string_view text) {
    settings.formulas.clear();
    for (const auto claim : std::views::split(text, ';')) {
      settings.formulas.emplace_back(claim.begin(), claim.end());
    }
    return check({"T"});
  }

  doxa::testing::ScratchFolder folder;
};

std::string doer_and_hearer(const std::string& deeds) {
  return gwen({doing(deeds, "-!go [perform] : {True} <- +failed, -!go [perform];"),
               {"", "+.received(:tell, M) : {True} <- +M;"}});
}

const std::string as_job =
    "implements MCAPLJobber { public String getName() { return \"job\"; }"
    "public int compareTo(MCAPLJobber j) { return j.getName().compareTo(getName()); }";

struct JavaCase {
  std::string members;
  std::string action;
  std::string deeds;   ///< Of agent a. Agent b believes what it is told.
  std::string claims;  ///< They must all hold.
  std::string base = "DefaultEnvironment";
};

const JavaCase java_cases[] = {
    {"int n; boolean on; String name = \"x\"; int[] cells = {1, 2}; long big = 1L << 40;",
     "n++; on = !on; name += n; cells[1] *= 3;", "act, act",
     "AF AG (Field(n) = 2 & !Field(on) & Field(name) = \"x12\" & Field(cells[1]) >= 18);"
     "AG (Field(on) <-> Fact(n(1))); AG Field(n) > -1; AG Field(big) = 1099511627776;"
     "EF Field(cells) = [1, 6]; EF (Fact(cells(6)) & Fact(on))"},
    {"enum Mode { IDLE, BUSY } static class Arm { int x; Mode mode = Mode.IDLE; World home; }"
     "Arm arm; List<Arm> all = new ArrayList<>(); Map<String, Integer> count = new HashMap<>();",
     "arm = new Arm(); arm.home = this; arm.mode = Mode.BUSY; all.add(arm);"
     "count.merge(who, 1, Integer::sum);",
     "act",
     "Field(arm) = null & Field(arm.mode) = null; AF Field(arm.mode) = BUSY;"
     "AF Field(all[0].x) = 0; AF Fact(count(\"a\", 1)); AF Field(all) = [Arm(0, BUSY, _)]"},
    // Percepts, shared and private.
    {"", "addPercept(new Predicate(\"p\")); addPercept(\"b\", new Literal(\"q\"));", "act",
     "AF (B(a, p) & B(b, p) & B(b, q)); AG !B(a, q); AF P(q); !P(p)"},
    {"DefaultEnvironment inner = new DefaultEnvironment();"
     "public Set<Predicate> getPercepts(String who, boolean update) {"
     "return inner.getPercepts(who, update); }",
     "inner.addPercept(new Predicate(\"p\"));", "act", "AF B(b, p)"},
    // clearPercepts() wakes nobody, so a sleeper may believe the percept for ever.
    {"World() { addPercept(new Predicate(\"p\")); }", "clearPercepts();", "*p, act",
     "AF AG !B(a, p); EF EG (B(b, p) & !P(p))"},
    {"int looks; public Set<Predicate> getPercepts(String who, boolean update) {"
     "Set<Predicate> all = new HashSet<>(); if (who.equals(\"a\") && looks < 3 && ++looks == 2) "
     "all.add(new Predicate(\"blink\")); return all; }",
     "", "+x, +y, +z", "AF B(a, blink); AF AG !B(a, blink); AG !B(b, blink)"},
    // The agent takes what it already believes out of the set that it is given.
    {"Set<Predicate> own = new HashSet<>(List.of(new Predicate(\"p\")));"
     "public Set<Predicate> getPercepts(String who, boolean update) {"
     "return who.equals(\"a\") ? own : null; }",
     "", "*p, +x, +y, +z", "AF AG (!B(a, p) & Field(own) = [])"},
    // An agent can be given an environment of its own, as a vehicle is.
    {"int n; public void addAgent(ail.semantics.AILAgent agent) { super.addAgent(agent);"
     "if (agent.getAgName().equals(\"a\")) { DefaultEnvironment own = new DefaultEnvironment();"
     "own.addAgent(agent); own.addPercept(new Predicate(\"p\")); agent.setEnv(own); } }",
     "n++;", "*p, act, +done", "AF B(a, done); AG (!B(b, p) & Field(n) = 0)"},
    // Listeners belong to all environments at once.
    {"DefaultEnvironment other = new DefaultEnvironment();",
     "percepts.add(new Predicate(\"p\")); uptodateAgs.clear(); other.notifyListeners();", "act",
     "AF B(b, p)"},
    // Results and failure.
    {"",
     "Unifier u = new Unifier(); u.unifies(act.getTerm(0), new NumberTermImpl(7)); if (true) "
     "return u;",
     "get(X), +got(X)", "AF B(a, got(7))"},
    {"", "super.executeAction(who, act); if (true) return new Unifier();", "sum(1, 2, X), +got(X)",
     "AF B(a, got(4))"},
    {"", "", "sum(1, 2, X), append(\"a\", \"b\", S), +got(X, S)", "AF B(a, got(3, \"ab\"))"},
    {"", "if (true) throw new AILexception();", "act, +went_on",
     "AF B(a, failed); AG !B(a, went_on)"},
    {"int left = 2; public boolean executing(String who, Action act) { return left > 0; }",
     "left--;", "act, +went_on", "AF B(a, went_on); AG (B(a, went_on) -> Field(left) = 0)"},
    // A variable comes with its value inside it, and strings from an agent are not interned.
    {"boolean isVariable, isImpl, isSame;",
     "isVariable = act.getTerm(0) instanceof VarTerm; isSame = act.getFunctor() == \"act\";"
     "isImpl = act.getTerm(1) instanceof NumberTermImpl; if (act.getTerm(2) != null) isImpl = "
     "false;",
     "sum(1, 2, X), act(X, 3)", "AF AG (Field(isVariable) & Field(isImpl)); AG !Field(isSame)"},
    // Messages.
    {"", "", ".send(b, :tell, hello([1, two]))", "AF B(b, hello([1, two]))"},
    {"", "if (act instanceof SendAction) return new Unifier();", ".send(b, :tell, hello)",
     "AG !B(b, hello); AF D(a, send(hello, b))"},
    {"", "addMessage(\"b\", new Message(1, \"world\", \"b\", act.getTerm(0)));", "act(news)",
     "AF B(b, news)"},
    // Choices.
    {"int n = -1; Random r = new Random();", "do { n = r.nextInt(4); } while (n == 2);", "act",
     "EF Field(n) = 0; EF Field(n) = 3; AG Field(n) != 2; AF Field(n) >= 0"},
    {"int n; UniformBoolChoice coin = new UniformBoolChoice(null);",
     "for (int i = 0; i < 40; i++) if (coin.nextBoolean()) n++;", "act",
     "EF Field(n) = 40; AG Field(n) <= 40"},
    {"class Key {} Set<Key> keys = new HashSet<>(); Key one = new Key(); boolean isFirst;",
     "keys.add(one); keys.add(new Key()); isFirst = keys.iterator().next() == one;", "act, +done",
     "EF Field(isFirst); EF (B(a, done) & !Field(isFirst))"},
    // A job, and an end of the environment's own.
    {"int t; World() { getScheduler().addJobber(new Clock()); } class Clock " + as_job +
         "public void do_job() { if (t < 2 && ++t == 2) addPercept(new Predicate(\"late\")); } }"
         "public boolean done() { return t == 2; }",
     "", "*late, +rang", "AG EF B(a, rang); AG (B(a, rang) -> Field(t) = 2)"},
    {"int n; public boolean done() { n = 0; return true; }"
     "public Set<Message> getMessages(String who) { n = 1; return super.getMessages(who); }",
     "", "+x", "AF Field(n) = 1; AF AG Field(n) = 0"},
};

TEST(JavaEnvironments, DoWhatTheirCodeSays) {
  for (const JavaCase& each : java_cases) {
    JavaScenario scenario(doer_and_hearer(each.deeds),
                          java_world(each.members, each.action, each.base));
    const Checked checked = scenario.claims(each.claims);
    EXPECT_EQ(checked.verdicts(), std::string(1 + scenario.settings.formulas.size(), 'H'))
        << each.members << each.action << "\n"
        << checked.messages();
  }
}

TEST(JavaEnvironments, ModelMcaplsApiAsItsOwnClassesBehave) {
  Sources sources;
  const java::Program program(
      {.libraries = {&java::standard_library(), &jvm::host_library(), &mcapl::api_library()},
       .roots = {"tests/lang/bdi/mcapl"},
       .entry_source =
           "class Entry { static void run(int part) throws Exception { Api.run(part); } }"},
      sources);
  java::Machine machine(program);
  std::vector<java::Event> events;
  machine.record(&events);
  for (std::int32_t part = 0; part < 40; ++part) {
    machine.call(program.entry("run"), std::array{java::Value::of_int(part)});
    const java::Halt halt = machine.run();
    ASSERT_EQ(halt.kind, java::Halt::Kind::Returned) << halt.message;
  }
  std::string printed;
  for (const java::Event& event : events) {
    printed += event.kind == java::Event::Kind::Printed ? event.text : "";
  }
  EXPECT_EQ(printed, sources.read("tests/lang/bdi/mcapl/Api.out").text());
}

TEST(JavaEnvironments, MakeOneStateOfEqualWorlds) {
  const std::string flipping = gwen({{"p [achieve]", "+!p [achieve] : {True} <- flip;"}});
  JavaScenario plain(flipping, java_world("boolean on;", "on = !on;"));
  JavaScenario churning(
      flipping,
      java_world("List<String> log = new ArrayList<>(); Set<Integer> s = new TreeSet<>();",
                 "log = new ArrayList<>(log); if (!log.remove(\"on\")) log.add(\"on\");"
                 "s.add(1); for (int i : s) {} s.clear();"));
  const std::string states = plain.check({"[] ~B(a, p)"}).states();
  EXPECT_NE(states, "");
  EXPECT_EQ(churning.check({"[] ~B(a, p)"}).states(), states);
}

TEST(JavaEnvironments, ObeyTheirOwnSchedulerAndShowIt) {
  const std::string racing = gwen({doing("first"), doing("second")});
  const std::string world = java_world(
      "String winner = \"\"; World() { setup_scheduler(this, new RoundRobinScheduler()); }"
      "public boolean done() { return !winner.isEmpty(); }",
      "if (winner.isEmpty()) { winner = who; mas.getController().stop(); }");
  const Checked obeying = JavaScenario(racing, world).claims("AG Field(winner) != b");
  EXPECT_EQ(obeying.verdicts(), "HH") << obeying.messages();
  EXPECT_NE(obeying.text().find("scheduler RoundRobinScheduler"), std::string::npos);
  EXPECT_EQ(JavaScenario(racing, world, {{"--scheduler", "free"}})
                .claims("AG Field(winner) != b")
                .verdicts(),
            "HV");
}

TEST(JavaEnvironments, SwitchAgentsUnderOnChangeOnlyWhenListenersAreTold) {
  const std::string racing = gwen({doing("enter, leave"), doing("enter, leave")});
  const auto verdicts = [&](const std::string& more, const std::string& scheduler) {
    return JavaScenario(racing,
                        java_world("int inside;",
                                   "inside += act.getFunctor().equals(\"enter\") ? 1 : -1;" + more),
                        {{"--scheduler", scheduler}})
        .claims("AG Field(inside) < 2")
        .verdicts();
  };
  EXPECT_EQ(verdicts("", "on-change"), "HH");
  EXPECT_EQ(verdicts("notifyListeners();", "on-change"), "HV");
  EXPECT_EQ(verdicts("", "free"), "HV");
}

TEST(JavaEnvironments, LetFairnessInterruptABusyAgent) {
  const std::string busy = gwen({{"p [achieve]", "+!p [achieve] : {True} <- flip;"}, doing("+x")});
  const std::string world = java_world("boolean on;", "on = !on;");
  for (const char* scheduler : {"free", "on-change"}) {
    JavaScenario scenario(busy, world, {{"--scheduler", scheduler}});
    EXPECT_EQ(scenario.check({"<> B(b, x)"}).verdicts(), "V");
    scenario.settings.flags["--fair"] = "";
    EXPECT_EQ(scenario.check({"<> B(b, x)", "<> B(a, p) || [] ~B(b, x)"}).truths(), "HV");
  }
}

TEST(JavaEnvironments, DrawInputsInAVerificationEnvironment) {
  JavaScenario scenario(
      gwen({doing("look, +done")}),
      java_world("public Set<Predicate> generate_percepts() { Set<Predicate> s = new HashSet<>();"
                 "if (random_bool_generator.nextBoolean()) s.add(new Predicate(\"p\")); return s; }"
                 "public Set<Message> generate_messages() { return new HashSet<>(); }",
                 "", "gwendolen.mas.VerificationofAutonomousSystemsEnvironment"));
  const Checked checked =
      scenario.claims("AF B(a, done); EF AG B(a, p); EF AG !B(a, p); EF (P(p) & !B(a, p))");
  EXPECT_EQ(checked.verdicts(), "HHHHH") << checked.messages();
}

TEST(JavaEnvironments, ShareBeliefsBetweenAnEassAgentAndItsEngine) {
  Scenario scenario(
      "EASS\n:abstraction: pump\n:Initial Beliefs:\n:Initial Goals:\n:Plans:\n"
      "+.received(:perform, start) : {True} <- assert_shared(running);\n"
      ":name: pump\n:Initial Beliefs:\n:Initial Goals: go [perform]\n:Plans:\n"
      "+!go [perform] : {True} <- perf(start), *running, remove_shared(running), +done;");
  const Checked checked = scenario.check(
      {"<> B(pump, done)", "<> ([] (~B(pump, running) & ~B(abstraction_pump, running)))"});
  EXPECT_EQ(checked.verdicts(), "HH") << checked.messages();
}

TEST(JavaEnvironments, DecideTheOrderOfMessages) {
  const AgentText reader = {"", "+.received(:tell, M) : {True} <- +M;"};
  const auto reads_q_first = [](const std::string& program, const std::string& messages) {
    JavaScenario scenario(program,
                          java_world("Set<Message> mail = new LinkedHashSet<>(List.of(" + messages +
                                     ")); public Set<Message> getMessages(String who) {"
                                     "Set<Message> all = mail; mail = Set.of(); return all; }"),
                          {{"--scheduler", "on-change"}});
    return scenario.claims("EF (B(a, q) & !B(a, p))").verdicts() == "HH";
  };
  const std::string p = R"(new Message(1, "w", "a", new Predicate("p")))";
  const std::string q = R"(new Message(1, "w", "a", new Predicate("q")))";
  const std::string p_for_z = R"(new Message(1, "w", "z", new Predicate("p")))";
  EXPECT_NE(reads_q_first(eass({reader}), p + "," + q), reads_q_first(eass({reader}), q + "," + p));
  // Gwendolen sorts them, and by the receiver before the content.
  EXPECT_EQ(reads_q_first(gwen({reader}), p + "," + q), reads_q_first(gwen({reader}), q + "," + p));
  EXPECT_NE(reads_q_first(gwen({reader}), p + "," + q),
            reads_q_first(gwen({reader}), p_for_z + "," + q));
}

TEST(JavaEnvironments, ReportWhatStopsThemWithItsLine) {
  const std::pair<const char*, const char*> stops[] = {
      {"int[] none = {}; none[0] = 1;", "throws java.lang.ArrayIndexOutOfBoundsException"},
      {"if (true) throw new IllegalStateException(\"odd\");", "IllegalStateException: odd"},
      {"new java.io.FileReader(\"secret\");", "does not support reading the file 'secret'"},
      {"Runtime.getRuntime().exec(\"ls\");", "does not support"},
      {"for (int i = 0; i >= 0; i = (i + 1) % 7) {}", "meets a limit"},
      {"while (random.nextInt(2) < 2) {}", "a loop never ends"},
      {"for (int n = 0; random.nextBoolean(); n++) { if (n < 0) break; }", "too many outcomes"},
  };
  for (const auto& [code, message] : stops) {
    JavaScenario scenario(doer_and_hearer("+before, act, +after"),
                          java_world("Random random = new Random();",
                                     std::string("if (random.nextBoolean()) { try { ") + code +
                                         " } catch (java.io.IOException | Error e) {} }"));
    const Checked checked =
        scenario.claims("AG (B(a, after) -> B(a, before)); AF B(a, before); EF B(a, after)");
    EXPECT_EQ(checked.verdicts().substr(1), "UHH") << code << checked.messages();
    EXPECT_TRUE(checked.mentions(message)) << checked.messages();
    EXPECT_TRUE(checked.mentions("World.java:4:")) << checked.messages();
  }
}

TEST(JavaEnvironments, RefuseBadInputWithItsCause) {
  const std::string world = java_world("enum Mode { IDLE } Mode mode = Mode.IDLE; int count;");
  const std::pair<const char*, const char*> claims[] = {
      {"AG Field(cuont) = 0", "did you mean 'count'"},
      {"AG Fact(cuont(0))", "did you mean 'count'"},
      {"AG Field(mode) = IDEL", "did you mean 'IDLE'"},
      {"AG Field(count)", "cannot be compared with true"},
      {"AG Field(mode) < 3", "has no constant 3"},
      {"AG Field(count[0]) = 1", "no field 'count[0]'"},
  };
  for (const auto& [claim, message] : claims) {
    const Checked checked = JavaScenario(doer_and_hearer("act"), world).claims(claim);
    EXPECT_FALSE(checked.loaded()) << claim;
    EXPECT_TRUE(checked.mentions(message)) << checked.messages();
  }
  EXPECT_TRUE(JavaScenario(doer_and_hearer("act"), java_world("int x = ;"))
                  .lint()
                  .mentions("World.java:2:"));
  const std::pair<const char*, const char*> classes[] = {
      {"class Other {}", "does not declare it"},
      {"class World extends java.net.Socket {}", "World extends java.net.Socket"},
      {"class World {}", "World does not implement ail.mas.AILEnv"},
      {"abstract class World extends ail.mas.DefaultEnvironment {}", "cannot make an instance"},
      {"class World extends ail.mas.DefaultEnvironment { World(int n) {} }", "no arguments"},
  };
  for (const auto& [source, message] : classes) {
    EXPECT_TRUE(JavaScenario(doer_and_hearer("act"), source).lint().mentions(message)) << source;
  }
  Scenario scripted(doer_and_hearer("act"), "facts p;");
  EXPECT_TRUE(scripted.check({"Field(p)"}).mentions("only an environment in Java has fields"));
}

TEST(JavaEnvironments, TellTheLineAndTheFieldsThatChange) {
  JavaScenario scenario(
      doer_and_hearer("act"),
      java_world("int n; void bump() { n = 5; }",
                 "bump(); addPercept(new Predicate(\"p\")); System.out.println(n);"));
  const std::string text = scenario.claims("AG Field(n) = 0").text();
  for (const char* part : {"sets n  [World.java:2]", "adds the percept p  [World.java:4]"}) {
    EXPECT_NE(text.find(part), std::string::npos) << text;
  }
  EXPECT_EQ(scenario.printed(), "5");
}

TEST(JavaEnvironments, AreFoundFromTheProjectFileAndTakeItsKeys) {
  doxa::testing::ScratchFolder folder;
  std::filesystem::create_directories(folder.folder() + "/src/main/java/my/town");
  std::filesystem::create_directories(folder.folder() + "/runs");
  folder.write(
      "src/main/java/my/Square.java",
      "package my; import my.town.Clock; public class Square extends "
      "ail.mas.DefaultEnvironment { int hour; public void configure(ail.util.AILConfig c) {"
      "hour = Clock.next(Integer.parseInt(c.getProperty(\"hour\"))); } }");
  folder.write(
      "src/main/java/my/town/Clock.java",
      "package my.town; public class Clock { public static int next(int h) { return h + 1; }}");
  folder.write("runs/a.gwen", gwen({doing("+x")}));
  const std::string project =
      folder.write("runs/a.ail", "env = my.Square\nmas.file = a.gwen\nhour = 3\n");
  using doxa::testing::check_file;
  EXPECT_EQ(check_file(project, {.formulas = {"Field(hour) = 4"}}).verdicts(), "H");
  EXPECT_EQ(check_file(project, {.parameters = {{"hour", "8"}}, .formulas = {"Field(hour) = 9"}})
                .verdicts(),
            "H");
  EXPECT_TRUE(check_file(folder.write("runs/b.ail", "env = my.Circle\nmas.file = a.gwen\n"))
                  .mentions("b.ail:1:7: error: cannot find the source of the class my.Circle"));
  std::filesystem::remove_all(folder.folder());
}

}  // namespace
}  // namespace doxa::bdi::testing
