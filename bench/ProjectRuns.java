// Runs whole projects in MCAPL, with its own set-up, scheduler and test for the end, for
// mcapl_runs.py. Each line of the input has an .ail file, a tab and the seed of the scheduler's
// choices. The output has one run for each, in the form that follows.cpp reads.

import ail.mas.AIL;
import ail.mas.AILEnv;
import ail.mas.DefaultEnvironment;
import ail.mas.MAS;
import ail.semantics.AILAgent;
import ail.syntax.Goal;
import ail.syntax.Literal;
import ail.syntax.Predicate;
import ail.syntax.SendAction;
import ail.util.AILConfig;
import ajpf.MCAPLAgent;
import ajpf.MCAPLJobber;
import ajpf.MCAPLScheduler;
import ajpf.MCAPLcontroller;
import ajpf.util.choice.UniformIntChoice;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.Set;
import java.util.TreeSet;
import java.util.logging.LogManager;

public class ProjectRuns {
  static final int MAX_STEPS = 600;
  static final long MAX_NANOS = 4_000_000_000L;

  static final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  static final List<String> deeds = new ArrayList<>();
  static final Set<String> offered = new TreeSet<>();
  static String facts;

  interface Watcher {
    void see(String method, Object[] arguments, Object result);
  }

  /** Stands in for `target`. The watcher is told before each call, without a result, and after. */
  static Object watched(Object target, Watcher before, Watcher after) {
    Set<Class<?>> faces = new LinkedHashSet<>();
    for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
      faces.addAll(List.of(type.getInterfaces()));
    }
    return Proxy.newProxyInstance(
        target.getClass().getClassLoader(), faces.toArray(new Class<?>[0]),
        (self, method, arguments) -> {
          before.see(method.getName(), arguments, null);
          try {
            Object result = method.invoke(target, arguments);
            after.see(method.getName(), arguments, result);
            return result;
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        });
  }

  static void set(Class<?> type, Object owner, String name, Object value) throws Exception {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    field.set(owner, value);
  }

  static void watchActions(AILEnv environment) {
    Watcher before = (method, arguments, result) -> {
      if (method.equals("executeAction") && !(arguments[1] instanceof SendAction)) {
        deeds.add("does " + arguments[1]);
      }
    };
    // An action that takes several steps counts in its last.
    Watcher after = (method, arguments, result) -> {
      if (method.equals("executing") && (Boolean) result) {
        deeds.clear();
      } else if (method.equals("executing") && deeds.isEmpty()) {
        before.see("executeAction", arguments, null);
      }
    };
    AILEnv standIn = (AILEnv) watched(environment, before, after);
    environment.getAgents().forEach(agent -> agent.setEnv(standIn));
  }

  static void watchOffers(MCAPLcontroller controller) throws Exception {
    Watcher note = (method, arguments, result) -> {
      if (method.equals("getAvailableJobbers")) {
        ((List<?>) result).forEach(jobber -> offered.add(nameOf((MCAPLJobber) jobber)));
      }
    };
    MCAPLScheduler scheduler = controller.getScheduler();
    set(MCAPLcontroller.class, controller, "scheduler",
        watched(scheduler, (method, arguments, result) -> {}, note));
  }

  static String nameOf(MCAPLJobber jobber) {
    return jobber instanceof MCAPLAgent ? jobber.getName() : "environment";
  }

  static String plain(Predicate literal) {
    Predicate bare = new Predicate(literal.getFunctor());
    if (literal.getTermsSize() > 0) {
      bare.addTerms(literal.getTerms());
    }
    return bare.toString();
  }

  static String line(String key, Object text) {
    return key + " " + String.valueOf(text).replace("\n", "\\n").replace("\r", "") + "\n";
  }

  /** What has been done and noted since the last call, and the facts if they have changed. */
  static String observed(List<AILAgent> agents) {
    StringBuilder text = new StringBuilder();
    deeds.forEach(deed -> text.append(line("deed", deed)));
    deeds.clear();
    printed.toString().lines().filter(each -> each.startsWith("note "))
        .forEach(note -> text.append(line("note", note)));
    printed.reset();
    StringBuilder now = new StringBuilder("facts\n");
    for (AILAgent agent : agents) {
      for (Literal belief : agent.getBB().getAll()) {
        now.append(line("fact", agent.getAgName() + " belief " + plain(belief)));
      }
      for (Goal goal : agent.getGoalBase().getAll()) {
        String kind = goal.getGoalType() == Goal.achieveGoal ? " [achieve]" : " [perform]";
        now.append(line("fact", agent.getAgName() + " goal " + plain(goal) + kind));
      }
    }
    String before = facts;
    facts = now.toString();
    return facts.equals(before) ? text.toString() : text + facts;
  }

  static String run(String file, long seed, PrintStream out) throws Exception {
    // MCAPL keeps the listeners and the terms of all earlier systems.
    set(DefaultEnvironment.class, null, "perceptListeners", new ArrayList<>());
    ail.syntax.ast.GroundPredSets.clear();
    AILConfig config = new AILConfig(file);
    config.keySet().removeIf(key -> key.toString().matches("(tracing|ajpf\\.re).*"));
    MCAPLcontroller controller = new MCAPLcontroller(config, "");
    MAS system = AIL.AILSetup(config, controller);
    Random chance = new Random(seed);
    set(MCAPLcontroller.class, controller, "schedulerchoice", new UniformIntChoice() {
      @Override
      public int nextInt(int bound) {
        return chance.nextInt(bound);
      }
    });
    watchActions(system.getEnv());
    watchOffers(controller);
    List<AILAgent> agents = system.getEnv().getAgents();
    long start = System.nanoTime();
    system.begin();
    boolean isOver = controller.checkEnd();
    out.print(line("step", "start") + observed(agents));
    for (int step = 0; !isOver; step++) {
      if (step == MAX_STEPS || System.nanoTime() - start > MAX_NANOS) {
        return "goes on";
      }
      offered.clear();
      String mover = nameOf(controller.scheduling());
      offered.add(mover);
      isOver = controller.checkEnd();
      out.print(line("step", mover) + line("offer", String.join(" ", offered)) + observed(agents));
    }
    return "ends";
  }

  public static void main(String[] arguments) throws Exception {
    PrintStream out = System.out;
    System.setOut(new PrintStream(printed));
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    LogManager.getLogManager().reset();
    for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
      String[] job = in.nextLine().split("\t");
      printed.reset();
      deeds.clear();
      facts = null;
      try {
        out.print(line("end", run(job[0], Long.parseLong(job[1]), out)));
      } catch (RuntimeException | StackOverflowError thrown) {
        out.print(line("end", "throws " + thrown));
      }
      out.flush();
    }
  }
}
