// Runs Gwendolen and EASS systems in MCAPL's interpreter, for eass.py. Each line of the input names
// an .ail file. Each line of the output is one run, in the form that GoalRuns.java has.

import ail.mas.DefaultEnvironment;
import ail.mas.MAS;
import ail.semantics.AILAgent;
import ail.syntax.Action;
import ail.syntax.Goal;
import ail.syntax.Literal;
import ail.syntax.Predicate;
import ail.syntax.SendAction;
import ail.syntax.Unifier;
import ail.util.AILexception;
import ajpf.MCAPLcontroller;
import eass.EASSMASBuilder;
import eass.mas.DefaultEASSEnvironment;
import gwendolen.GwendolenMASBuilder;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.Scanner;
import java.util.Set;
import java.util.TreeSet;

public class EassRuns {
  static final int MAX_STEPS = 300;

  static String action;

  static class Halves extends DefaultEASSEnvironment {
    @Override
    public Unifier executeAction(String agent, Action act) throws AILexception {
      action = act instanceof SendAction ? "" : act.toString();
      return super.executeAction(agent, act);
    }
  }

  /** The same as WORLD or TREE_WORLD in eass_programs.py. Its percepts come in a fixed order. */
  static class World extends DefaultEnvironment {
    final Set<String> lit = new HashSet<>();
    final boolean givesTreeSet;

    World(boolean givesTreeSet) {
      this.givesTreeSet = givesTreeSet;
    }

    @Override
    public Set<Predicate> getPercepts(String agent, boolean update) {
      Set<Predicate> percepts = super.getPercepts(agent, update);
      if (percepts == null) {
        return null;
      }
      return givesTreeSet ? new TreeSet<>(percepts) : new LinkedHashSet<>(new TreeSet<>(percepts));
    }

    @Override
    public Unifier executeAction(String agent, Action act) throws AILexception {
      if (act.getFunctor().equals("slip")) {
        throw new AILexception("slip");
      }
      action = act instanceof SendAction ? "" : act.toString();
      if (act.getFunctor().equals("flip")) {
        for (var term : act.getTerms()) {
          Predicate percept = new Predicate((Predicate) term.strip_varterm());
          if (lit.add(agent + percept)) {
            addPercept(agent, percept);
          } else {
            lit.remove(agent + percept);
            removePercept(agent, percept);
          }
        }
      }
      return super.executeAction(agent, act);
    }
  }

  static String plain(Predicate literal) {
    Predicate bare = new Predicate(literal.getFunctor());
    if (literal.getTermsSize() > 0) {
      bare.addTerms(literal.getTerms());
    }
    return bare.toString();
  }

  static String factsOf(AILAgent agent) {
    StringBuilder text = new StringBuilder();
    for (Literal belief : agent.getBB().getAll()) {
      text.append("|belief: ").append(plain(belief));
    }
    for (Goal goal : agent.getGoalBase().getAll()) {
      String kind = goal.getGoalType() == Goal.achieveGoal ? " [achieve]" : " [perform]";
      text.append("|goal: ").append(plain(goal)).append(kind);
    }
    return text.toString();
  }

  /** Steps any agent that is awake, so that the runs cover the free scheduler. */
  static String run(Path file, List<String> events) throws Exception {
    // MCAPL keeps the listeners of all earlier systems.
    var listeners = DefaultEnvironment.class.getDeclaredField("perceptListeners");
    listeners.setAccessible(true);
    listeners.set(null, new ArrayList<>());
    ail.syntax.ast.GroundPredSets.clear();

    Properties settings = new Properties();
    settings.load(new StringReader(Files.readString(file)));
    String program = file.resolveSibling(settings.getProperty("mas.file")).toString();
    MAS system = program.endsWith(".eass") ? new EASSMASBuilder().getMAS(program, null)
                                           : new GwendolenMASBuilder().getMAS(program, null);
    String name = settings.getProperty("env");
    DefaultEnvironment world =
        name.startsWith("eass.") ? new Halves() : new World(name.equals("TreeWorld"));
    system.setController(new MCAPLcontroller(new Properties(), ""));
    system.setEnv(world);
    Random chance = new Random(1);
    for (int step = 0; step < MAX_STEPS; ++step) {
      List<AILAgent> awake = new ArrayList<>(world.getAgents());
      awake.removeIf(agent -> agent.wantstosleep() && world.agentIsUpToDate(agent.getAgName()));
      if (awake.isEmpty()) {
        return "ends";
      }
      AILAgent agent = awake.get(chance.nextInt(awake.size()));
      agent.tellawake();
      action = "";
      try {
        agent.reason();
      } catch (RuntimeException thrown) {
        thrown.printStackTrace();
        return "throws";
      }
      events.add(agent.getAgName() + "|" + action + "|true" + factsOf(agent));
    }
    return "goes on";
  }

  public static void main(String[] arguments) throws Exception {
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    if (arguments.length == 0) {
      System.setErr(System.out);
    }
    for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
      List<String> events = new ArrayList<>();
      events.add(run(Path.of(in.nextLine()), events));
      out.println(String.join("\t", events));
    }
  }
}
