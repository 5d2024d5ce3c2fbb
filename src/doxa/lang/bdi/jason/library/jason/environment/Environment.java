package jason.environment;

import doxa.jason.Mind;
import doxa.jason.Platform;
import doxa.lang.Model;
import doxa.lang.Pool;
import doxa.lang.Threads;
import doxa.lang.Untraced;
import jason.asSemantics.ActionExec;
import jason.asSemantics.Unifier;
import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Logger;

/** Each call here is one indivisible change, after which any agent may look. */
public class Environment {
  protected List<Literal> percepts = Collections.synchronizedList(new ArrayList<Literal>());
  protected Map<String, List<Literal>> agPercepts = new ConcurrentHashMap<String, List<Literal>>();
  protected boolean isRunning = true;
  protected ExecutorService executor;

  private EnvironmentInfraTier platform;

  public Environment() {
    this(4);
  }

  public Environment(int threads) {
    executor = Executors.newFixedThreadPool(threads);
  }

  public void init(String[] args) {}

  public void stop() {
    isRunning = false;
    executor.shutdownNow();
  }

  /** For CArtAgO: another agent has created this one. */
  public void welcome$(String agent) {}

  public boolean isRunning() {
    return isRunning;
  }

  public void setEnvironmentInfraTier(EnvironmentInfraTier tier) {
    platform = tier;
  }

  public EnvironmentInfraTier getEnvironmentInfraTier() {
    return platform;
  }

  public Logger getLogger() {
    return Logger.getLogger("jason.environment.Environment");
  }

  public void informAgsEnvironmentChanged(Collection<String> agents) {}

  public void informAgsEnvironmentChanged(String... agents) {}

  public Collection<Literal> getPercepts(String agent) {
    Mind mind = Platform.mind(agent);
    if (mind != null && mind.isUpToDate) {
      return null;
    }
    List<Literal> all = consultPercepts(agent);
    if (mind != null) {
      mind.isUpToDate = true;
    }
    return all;
  }

  public List<Literal> consultPercepts(String agent) {
    List<Literal> all = new ArrayList<Literal>(percepts);
    List<Literal> own = agPercepts.get(agent);
    if (own != null) {
      all.addAll(own);
    }
    return all;
  }

  /** A null agent stands for all. They look again even if nothing {@code isDifferent}. */
  @Untraced
  private void touch(String agent, boolean isDifferent, String verb, Object literal) {
    if (isDifferent && Model.isRecorded() && Platform.hasStarted()) {
      String what = literal == null ? "the percepts" : "the percept " + literal;
      Model.note(verb + " " + what + (agent == null ? "" : " of " + agent));
    }
    for (Mind mind : Platform.minds()) {
      if (agent == null || agent.equals(mind.name)) {
        mind.isUpToDate = false;
      }
    }
    if (isDifferent && isOpenToView()) {
      Threads.pause();
    }
  }

  boolean isOpenToView() {
    return !Thread.holdsLock(percepts);
  }

  private static boolean addNew(List<Literal> list, Literal literal) {
    return !list.contains(literal) && list.add(literal);
  }

  private int removeFitting(String agent, List<Literal> list, Literal pattern) {
    int before = list.size();
    list.removeIf(each -> new Unifier().unifies(each, pattern));
    int removed = before - list.size();
    if (removed > 0) {
      touch(agent, true, "removes", pattern);
    }
    return removed;
  }

  private List<Literal> ownOf(String agent) {
    return agent == null ? null : agPercepts.get(agent);
  }

  public void addPercept(Literal... literals) {
    for (int i = 0; literals != null && i < literals.length; i++) {
      touch(null, addNew(percepts, literals[i]), "adds", literals[i]);
    }
  }

  public void addPercept(String agent, Literal... literals) {
    if (agent == null || literals == null) {
      return;
    }
    if (ownOf(agent) == null) {
      agPercepts.put(agent, Collections.synchronizedList(new ArrayList<Literal>()));
    }
    for (Literal each : literals) {
      if (addNew(ownOf(agent), each)) {
        touch(agent, true, "adds", each);
      }
    }
  }

  public boolean removePercept(Literal literal) {
    return literal != null && removeFrom(null, percepts, literal);
  }

  public boolean removePercept(String agent, Literal literal) {
    return literal != null && ownOf(agent) != null && removeFrom(agent, ownOf(agent), literal);
  }

  private boolean removeFrom(String agent, List<Literal> list, Literal literal) {
    boolean wasThere = list.remove(literal);
    touch(agent, wasThere, "removes", literal);
    return wasThere;
  }

  public int removePerceptsByUnif(Literal pattern) {
    return removeFitting(null, percepts, pattern);
  }

  public int removePerceptsByUnif(String agent, Literal pattern) {
    return pattern == null || ownOf(agent) == null
        ? 0
        : removeFitting(agent, ownOf(agent), pattern);
  }

  public void clearPercepts() {
    if (!percepts.isEmpty()) {
      percepts.clear();
      touch(null, true, "clears", null);
    }
  }

  public void clearPercepts(String agent) {
    List<Literal> own = ownOf(agent);
    if (own != null) {
      boolean hadAny = !own.isEmpty();
      own.clear();
      touch(agent, hadAny, "clears", null);
    }
  }

  public void clearAllPercepts() {
    clearPercepts();
    for (String agent : new ArrayList<String>(agPercepts.keySet())) {
      clearPercepts(agent);
    }
  }

  public boolean containsPercept(Literal literal) {
    return literal != null && percepts.contains(literal);
  }

  public boolean containsPercept(String agent, Literal literal) {
    return literal != null && ownOf(agent) != null && ownOf(agent).contains(literal);
  }

  public void scheduleAction(String agent, Structure action, Object request) {
    Runnable task = () -> carryOut(agent, action, request);
    if (Platform.hasInstantActions()) {
      task.run();
    } else if (executor instanceof Pool && request instanceof ActionExec) {
      ((Pool) executor).execute(((ActionExec) request).key(), task);
    } else {
      executor.execute(task);
    }
  }

  private void carryOut(String agent, Structure action, Object request) {
    ActionExec.begin(request);
    try {
      boolean success = executeAction(agent, action);
      platform.actionExecuted(agent, action, success, request);
    } catch (Exception thrown) {
      lose(action, thrown);
    }
  }

  static void lose(Structure action, Exception thrown) {
    if (!(thrown instanceof InterruptedException)) {
      String text = "the action " + action.getFunctor() + " never returns, since it throws ";
      Model.warn(Platform.EXCEPTION, text + thrown, thrown);
    }
  }

  public boolean executeAction(String agent, Structure action) {
    return false;
  }
}
