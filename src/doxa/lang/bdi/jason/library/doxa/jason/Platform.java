package doxa.jason;

import doxa.lang.Model;
import doxa.lang.Threads;
import doxa.lang.Untraced;
import doxa.terms.Host;
import doxa.window.Inputs;
import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import jason.environment.Environment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntFunction;

/** Jason's local infrastructure: what doxa calls, and what each call reports back. */
public final class Platform {
  /** As Mishap numbers them. */
  public static final int UNKNOWN_ACTION = 3;

  public static final int EXCEPTION = 4;

  // The bits of Launch::options().
  static final int TIMED = 1;
  static final int FAIR = 2;
  static final int WATCHED = 4;
  static final int INSTANT = 8;
  static final int COUNTS_STEPS = 16;
  static final int CHANGING_AGENTS = 32;

  private static int options;
  private static Environment environment;
  private static Mind[] minds;
  private static boolean hasStarted;
  private static Thread instant;

  // These two hold terms of the table, and are empty between calls.
  private static List<Integer> letters;
  private static int performed;

  private Platform() {}

  /**
   * The launch is (options, environment, agents). An onlooker is a property that reads fields, and
   * {@code maker} makes a class by its number.
   */
  public static int start(int launch, boolean hasOnlooker, IntFunction<Object> maker)
      throws Throwable {
    options = (int) Host.value(Host.argument(launch, 0));
    Threads.configure(has(TIMED), has(FAIR), has(WATCHED) || hasOnlooker);
    Threads.onExit(() -> Services.stopAll());
    int agents = Host.argument(launch, 2);
    minds = new Mind[Host.arity(agents)];
    for (int i = 0; i < minds.length; i++) {
      minds[i] = new Mind(Host.argument(agents, i));
    }
    if (!Threads.finish(Threads.spawn("main", () -> makeAll(launch, maker)))) {
      throw Model.unsupported("waiting for another thread while the system starts");
    }
    Throwable thrown = Threads.takeUncaught();
    if (thrown != null) {
      throw thrown;
    }
    hasStarted = true;
    return report(Host.none());
  }

  private static void makeAll(int launch, IntFunction<Object> maker) {
    makeEnvironment(Host.argument(launch, 1), maker);
    for (int i = 0; i < minds.length; i++) {
      minds[i].equip(Host.argument(Host.argument(launch, 2), i), maker);
    }
  }

  private static void makeEnvironment(int named, IntFunction<Object> maker) {
    if (named != Host.none()) {
      environment = (Environment) maker.apply((int) Host.value(Host.argument(named, 0)));
      environment.setEnvironmentInfraTier(new Services());
      environment.init(Views.strings(Host.argument(named, 1)));
    }
  }

  /** A step of any thread. */
  public static int turn() {
    Threads.stepAny();
    return report(Host.none());
  }

  /** A person does something to a window, and the listener begins. */
  public static int input() {
    List<Thread> before = Arrays.asList(Threads.runnable());
    Inputs.fire(Model.choose(Inputs.count()));
    for (Thread each : Threads.runnable()) {
      if (!before.contains(each)) {
        Threads.step(each);
        break;
      }
    }
    return report(Host.none());
  }

  public static int pass(int milliseconds) {
    Threads.pass((long) Host.value(milliseconds));
    return report(Host.none());
  }

  /** Code that an agent runs itself. */
  public static int call(int agent, int request) {
    int value = minds[agent].run(request);
    Thread begun = instant;
    instant = null;
    if (begun != null) {
      Threads.step(begun);
    }
    return report(value);
  }

  /** For the new thread of an action. With instant actions, its first step is the agent's. */
  public static void noteAction(Thread thread) {
    instant = has(INSTANT) ? thread : null;
  }

  /**
   * Only so that doxa can see what an action does. Gives 2 if it succeeds and changes what its
   * agent perceives, or else 1 if it touches any percept.
   */
  public static int rehearse(int agent, int action) {
    Structure deed = (Structure) Codec.decodeLiteral(action);
    for (Mind each : minds) {
      each.isUpToDate = true;
    }
    if (environment != null) {
      String name = minds[agent].name;
      List<Literal> before = environment.consultPercepts(name);
      boolean[] success = {false};
      Threads.finish(Threads.spawn("", () -> success[0] = environment.executeAction(name, deed)));
      List<Literal> after = environment.consultPercepts(name);
      if (success[0] && !(before.containsAll(after) && after.containsAll(before))) {
        return 2;
      }
    }
    boolean isQuiet = true;
    for (Mind each : minds) {
      isQuiet &= each.isUpToDate;
    }
    return isQuiet ? 0 : 1;
  }

  /** (value, letters, what has been done, percepts, when the next thread can run, flags) */
  private static int report(int value) {
    Throwable thrown = Threads.takeUncaught();
    if (thrown != null) {
      Model.warn(EXCEPTION, "a thread ends with " + thrown, thrown);
    }
    int percepts = publish();
    int[] posted = new int[letters == null ? 0 : letters.size()];
    for (int i = 0; i < posted.length; i++) {
      posted[i] = letters.get(i);
    }
    int done = performed == 0 ? Host.none() : performed;
    letters = null;
    performed = 0;
    int alarm = Host.number(Threads.isIdle() ? Threads.alarm() : 0);
    int flags = Host.number((Threads.neglects() ? 1 : 0) + (Inputs.count() > 0 ? 2 : 0));
    return Host.tupleOf(value, Host.tuple(posted), done, percepts, alarm, flags);
  }

  /**
   * For each agent, the percepts that it would get if it looked now, unless those are not new or a
   * lock keeps them from it. So an agent that looks in the usual way needs no call to do so.
   */
  private static int publish() {
    int[] sets = new int[minds.length];
    Arrays.fill(sets, Host.none());
    for (int i = 0; environment != null && i < minds.length; i++) {
      if (!minds[i].isUpToDate && !minds[i].pullsPercepts) {
        int agent = i;
        Thread look =
            Threads.spawn(
                "look", () -> sets[agent] = listOf(environment.getPercepts(minds[agent].name)));
        if (!Threads.finish(look)) {
          Threads.discard(look);
        }
      }
    }
    return Host.tuple(sets);
  }

  public static int listOf(Collection<Literal> literals) {
    if (literals == null) {
      return Host.none();
    }
    int[] terms = new int[literals.size()];
    int next = 0;
    for (Literal each : literals) {
      if (each == null) {
        throw Model.unsupported("a percept that is null");
      }
      terms[next++] = Codec.encode(each);
    }
    return Host.list(terms, Host.nil());
  }

  @Untraced
  static void post(int letter) {
    if (letters == null) {
      letters = new ArrayList<Integer>();
    }
    letters.add(letter);
  }

  /** For D(agent, f), which sees one action in a step. */
  @Untraced
  static void notePerformed(String agent, Term action) {
    if (performed != 0) {
      try {
        Threads.sleep(0);
      } catch (InterruptedException forLater) {
        Thread.currentThread().interrupt();
      }
    }
    performed = Host.tupleOf(Host.atom(agent), Codec.encode(action));
    if (Model.isRecorded()) {
      Model.note("carries out " + action + " for " + agent);
    }
  }

  static boolean has(int option) {
    return (options & option) != 0;
  }

  public static boolean hasStarted() {
    return hasStarted;
  }

  public static boolean hasInstantActions() {
    return has(INSTANT);
  }

  /** Whether any code can tell the number of a time step. */
  public static boolean countsSteps() {
    return has(COUNTS_STEPS);
  }

  public static Environment environment() {
    return environment;
  }

  public static Mind[] minds() {
    return minds;
  }

  /** Null if no agent has this name. */
  public static Mind mind(String name) {
    for (Mind each : minds) {
      if (each.name.equals(name)) {
        return each;
      }
    }
    return null;
  }
}
