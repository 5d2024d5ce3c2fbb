package doxa.jason;

import doxa.lang.Model;
import doxa.lang.Threads;
import doxa.lang.Untraced;
import doxa.terms.Host;
import jason.architecture.AgArch;
import jason.asSemantics.Agent;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.Term;
import jason.runtime.Settings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The way from Java to one agent. Code that the agent runs itself is a thread, which parks while
 * doxa answers a request. The requests are listed in agentspeak/java_requests.cpp. Most such code
 * runs within the agent's step. For the rest the agent is away: see agentspeak/java_deeds.cpp.
 */
public final class Mind {
  public final String name;

  /** Nothing has changed in the environment since it last looked. */
  public boolean isUpToDate;

  final boolean pullsPercepts;

  /** Null for an agent that runs no Java of its own. */
  TransitionSystem system;

  /** Its internal actions and functions, in the order in which the launch has them. */
  Object[] tools;

  /** The solutions that internal actions have yet to give in this step. */
  List<Iterator<Unifier>> searches;

  boolean isInCycle;
  boolean isStopped;

  private Thread thread;
  private boolean isAway;

  // These are 0 between calls.
  private int question;
  private int answer;

  /** The argument is (name, pulls, class, architectures, tools, options). */
  Mind(int launched) {
    name = Host.text(Host.argument(launched, 0));
    pullsPercepts = Host.value(Host.argument(launched, 1)) != 0;
  }

  void equip(int launched, IntFunction<Object> maker) {
    Object[] classes = made(Host.argument(launched, 2), maker);
    int architectures = Host.argument(launched, 3);
    int named = Host.argument(launched, 4);
    if (classes.length + Host.arity(architectures) + Host.arity(named) == 0 && !pullsPercepts) {
      return;
    }
    Settings settings = new Settings();
    String[] options = Views.strings(Host.argument(launched, 5));
    for (int i = 0; i < options.length; i += 2) {
      settings.addOption(options[i], options[i + 1]);
    }
    Agent agent = classes.length == 0 ? new Agent() : (Agent) classes[0];
    AgArch local = new LocalArch(this);
    system = new TransitionSystem(this, agent, settings, local);
    agent.initAg();
    tools = made(named, maker);
    for (int i = Host.arity(architectures) - 1; i >= 0; i--) {
      AgArch own = (AgArch) maker.apply((int) Host.value(Host.argument(architectures, i)));
      own.setTS(system);
      local.insertAgArch(own);
      try {
        own.init();
      } catch (Exception thrown) {
        Model.warn(Platform.EXCEPTION, "an architecture starts with " + thrown, thrown);
      }
    }
  }

  private static Object[] made(int numbers, IntFunction<Object> maker) {
    Object[] objects = new Object[Host.arity(numbers)];
    for (int i = 0; i < objects.length; i++) {
      objects[i] = maker.apply((int) Host.value(Host.argument(numbers, i)));
    }
    return objects;
  }

  /** Gives the result of a hook, or $asks(Request) or $blocked. */
  int run(int request) {
    int operand = Host.arity(request) > 0 ? Host.argument(request, 0) : Host.none();
    switch (Host.text(request)) {
      case "try":
        thread = Threads.spawn("agent " + name, () -> answer = serve(operand));
        Threads.step(thread);
        return thread == null ? takeAnswer() : Host.atom("$slow");
      case "begin":
        begin(Codec.decode(operand));
        return Host.none();
      case "answer":
        answer = operand;
        Threads.unpark(thread);
        if (isAway) {
          Threads.step(thread);
          return Host.none();
        }
        return finish(false);
      default:
        boolean isAlone = Threads.isIdle() && Threads.alarm() < 0;
        thread = Threads.spawn("agent " + name, () -> answer = serve(request));
        return finish(isAlone);
    }
  }

  /** The request is kept as an object, since the heap must not hold a term of the table. */
  private void begin(Term request) {
    isAway = true;
    thread = Threads.spawn("agent " + name, () -> serveAway(request));
  }

  private void serveAway(Term request) {
    notice(Views.term("return", serve(Codec.encode(request))));
    isAway = false;
  }

  private int serve(int request) {
    try {
      return Hooks.serve(this, request);
    } catch (RuntimeException | Error thrown) {
      Model.warn(Platform.EXCEPTION, "the Java code of " + name + " throws " + thrown, thrown);
      return Host.atom("$threw");
    } finally {
      thread = null;
    }
  }

  private int finish(boolean isAlone) {
    if (Threads.finish(thread)) {
      return takeAnswer();
    }
    if (question == 0 && isAlone) {
      throw Model.unsupported("Java code that makes its agent wait");
    }
    int asked = question;
    question = 0;
    return asked == 0 ? Host.atom("$blocked") : Views.term("$asks", asked);
  }

  private int takeAnswer() {
    int taken = answer;
    answer = 0;
    return taken;
  }

  public boolean isOwnThread() {
    return thread != null && thread == Thread.currentThread();
  }

  public TransitionSystem system() {
    return system;
  }

  /** The agent's answer. */
  public int ask(int request) {
    if (!isOwnThread()) {
      throw Model.unsupported("reading an agent's mind from a thread that is not the agent's");
    }
    if (isAway) {
      notice(Views.term("question", request));
    } else {
      question = request;
    }
    Threads.park();
    Threads.switchSoon(); // It has not been able to run beside the others, and so to race.
    return takeAnswer();
  }

  /** Changes the agent at once. Only its own thread learns whether that has had any effect. */
  public boolean tell(int request) {
    if (isOwnThread()) {
      return Views.isTrue(ask(request));
    }
    notice(request);
    Threads.switchSoon();
    return true;
  }

  public boolean tell(String request, Term argument) {
    return tell(Views.term(request, Codec.encode(argument)));
  }

  /** The same with no switch of threads, so that the caller may go on holding a term. */
  public void tellAtOnce(int request) {
    if (isAway) {
      notice(request);
    } else {
      ask(request);
    }
  }

  /** The same as a part of the current step of whatever thread, with no switch after it. */
  @Untraced
  public void notice(int request) {
    Platform.post(Host.tupleOf(Host.none(), Host.atom(name), Host.atom("$java"), request));
  }

  /** The agent carries these out in their order when it next perceives. */
  public void later(int request) {
    notice(Views.term("later", request));
  }

  public List<Term> askForList(int request) {
    List<Term> terms = new ArrayList<Term>();
    for (int each : Views.elements(ask(request))) {
      terms.add(Host.kind(each) == Host.STRUCTURE && Host.arity(each) == 0
          ? Codec.decodeLiteral(each)
          : Codec.decode(each));
    }
    return terms;
  }
}
