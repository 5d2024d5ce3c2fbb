// Runs GOAL systems in MCAPL's interpreter, for goal.py. Each line of the input names a folder with
// a.gl and perhaps b.gl and c.gl. Each line of the output is one run, with tabs between its events.
// An event is "agent|action|must be seen|fact|fact...", and the last tells how the run ends.

import ail.mas.DefaultEnvironment;
import ail.mas.MAS;
import ail.semantics.AILAgent;
import ail.syntax.Action;
import ail.syntax.Intention;
import ail.syntax.Literal;
import ail.syntax.Predicate;
import ail.syntax.Unifier;
import ail.util.AILexception;
import ajpf.MCAPLcontroller;
import goal.mas.GoalEnvironment;
import goal.parser.GOALLexer;
import goal.parser.GOALParser;
import goal.semantics.GOALAgent;
import goal.semantics.GOALRC;
import goal.semantics.executorStages.startCycleStage;
import goal.semantics.operationalrules.ProcessPercepts;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Scanner;
import mcaplantlr.runtime.ANTLRFileStream;
import mcaplantlr.runtime.CommonTokenStream;

public class GoalRuns {
  static final int MAX_EVENTS = 60;
  static final int MAX_SILENT_STAGES = 600;
  static final int MAX_SILENT_RULES = 20000;

  static final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  static final List<String> events = new ArrayList<>();
  static String action;
  static int silentStages;
  static int silentRules;

  /** An Error, since MCAPL swallows exceptions. */
  static class Enough extends Error {
    Enough(String ending) {
      super(ending);
    }
  }

  /** The same as WORLD in goal_programs.py. */
  static class World extends GoalEnvironment {
    @Override
    public Unifier executeAction(String agent, Action act) throws AILexception {
      action = act.toString();
      if (act.getFunctor().equals("flip")) {
        Predicate lit = new Predicate("lit");
        if (percepts.contains(lit)) {
          removePercept(lit);
        } else {
          addPercept(lit);
        }
      } else if (act.getFunctor().equals("show")) {
        Predicate shown = new Predicate("n");
        shown.addTerm(act.getTerm(0).strip_varterm());
        addPercept(shown);
      }
      return super.executeAction(agent, act);
    }
  }

  /** Looks at the agent after each rule of the operational semantics. */
  static class WatchedCycle extends GOALRC {
    private String facts;

    WatchedCycle(GOALAgent agent) {
      super(agent);
    }

    @Override
    public void cycle(AILAgent agent) {
      boolean sensing = getStage() instanceof startCycleStage;
      if (!sensing
          || facts != null && !(getStage().getStageRules().next() instanceof ProcessPercepts)) {
        watch(agent);
      }
      Object stage = getStage();
      super.cycle(agent);
      silentStages += getStage() == stage ? 0 : 1;
    }

    private void watch(AILAgent agent) {
      if (printed.size() > 0) {
        action = "print(" + printed.toString().strip() + ")";
        printed.reset();
        agent.getEnv().notifyListeners(); // As any action with an effect does in WORLD.
      }
      String now = factsOf(agent);
      if (!now.equals(facts) || !action.isEmpty()) {
        // One insert or delete with several literals is several rules here, and one step in doxa.
        Intention rest = agent.getIntention();
        boolean midway = action.isEmpty() && rest != null && !rest.empty()
            && rest.hdD().referstoBelief();
        events.add(agent.getAgName() + "|" + action + "|" + !midway + now);
        facts = now;
        action = "";
        silentStages = 0;
        silentRules = 0;
      }
      if (events.size() >= MAX_EVENTS || ++silentRules > MAX_SILENT_RULES) {
        throw new Enough("goes on");
      }
      if (silentStages > MAX_SILENT_STAGES) {
        throw new Enough("spins");
      }
    }
  }

  static String plain(Predicate literal) {
    Predicate bare = new Predicate(literal.getFunctor());
    bare.addTerms(literal.getTerms());
    return bare.toString();
  }

  static String factsOf(AILAgent agent) {
    StringBuilder text = new StringBuilder();
    for (String base : List.of("", "messages")) {
      for (Literal belief : agent.getBB(base).getAll()) {
        text.append("|belief: ").append(plain(belief));
      }
    }
    for (Literal percept : agent.getBB("percepts").getAll()) {
      text.append("|belief: percept(").append(plain(percept)).append(")");
    }
    for (Literal goal : agent.getGoalBase().getAll()) {
      text.append("|goal: ").append(plain(goal));
    }
    return text.toString();
  }

  static GOALAgent load(File file, String name) throws Exception {
    GOALParser parser =
        new GOALParser(new CommonTokenStream(new GOALLexer(new ANTLRFileStream(file.getPath()))));
    GOALAgent agent = parser.goalagent().toMCAPL();
    if (parser.getNumberOfSyntaxErrors() > 0) {
      throw new Enough("has a syntax error");
    }
    agent.setAgName(name);
    GOALRC cycle = new WatchedCycle(agent);
    cycle.init(agent);
    agent.setReasoningCycle(cycle);
    return agent;
  }

  static String run(String folder) throws Exception {
    // MCAPL keeps the listeners of all earlier systems.
    var listeners = DefaultEnvironment.class.getDeclaredField("perceptListeners");
    listeners.setAccessible(true);
    listeners.set(null, new ArrayList<>());

    MAS system = new MAS();
    World world = new World();
    String onThrow = "is refused";
    try {
      for (String name : List.of("a", "b", "c")) {
        File file = new File(folder, name + ".gl");
        if (file.exists()) {
          system.addAg(load(file, name));
        }
      }
      onThrow = "throws";
      MCAPLcontroller controller = new MCAPLcontroller(new Properties(), "");
      system.setController(controller);
      system.setEnv(world);
      controller.setMAS(system);
      world.init_after_adding_agents();
      controller.initialiseSpec();
      world.setMAS(system);
      controller.begin();
      return "ends";
    } catch (Enough enough) {
      return enough.getMessage();
    } catch (Exception | StackOverflowError thrown) {
      thrown.printStackTrace();
      return onThrow;
    } finally {
      ail.syntax.ast.GroundPredSets.clear();
    }
  }

  public static void main(String[] arguments) throws Exception {
    PrintStream out = System.out;
    System.setOut(new PrintStream(printed));
    if (arguments.length == 0) {
      System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    }
    for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
      events.clear();
      printed.reset();
      action = "";
      silentStages = 0;
      silentRules = 0;
      String ending = run(in.nextLine());
      events.add(ending);
      out.println(String.join("\t", events));
    }
  }
}
