package jason.environment;

import doxa.jason.Platform;
import doxa.lang.Threads;
import jason.asSemantics.ActionExec;
import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers an action from each agent, and carries them out under a lock that looking needs too. */
public class TimeSteppedEnvironment extends Environment {
  public enum OverActionsPolicy {
    queue,
    failSecond,
    ignoreSecond
  }

  private static final class Turn {
    String agent;
    Structure action;
    Object request;
    int stepsLeft;
    boolean success;
  }

  private final Object lock = new Object();
  private final Object bell = new Object();
  private final Map<String, Turn> turns = new HashMap<String, Turn>();
  private final List<Turn> surplus = new ArrayList<Turn>();
  private OverActionsPolicy policy = OverActionsPolicy.failSecond;
  private int step;
  private int agents = -1;
  private int pause;
  private long limit;
  private boolean hasClock;
  private boolean isComplete;

  public TimeSteppedEnvironment() {
    super(2);
  }

  @Override
  public void init(String[] args) {
    if (args.length > 0 && args[0].matches("[+-]?[0-9]{1,9}")) {
      limit = Integer.parseInt(args[0]);
    }
    turns.clear();
    surplus.clear();
    step = 0;
    if (hasClock) {
      ring();
    } else if (limit > 0) {
      hasClock = true;
      Threads.spawn("steps", () -> keepTime());
    }
    stepStarted(step);
  }

  private void ring() {
    synchronized (bell) {
      isComplete = true;
      bell.notify();
    }
  }

  private void keepTime() {
    try {
      while (isRunning()) {
        synchronized (bell) {
          long begun = System.currentTimeMillis();
          if (!isComplete) {
            bell.wait(Math.max(limit, 1));
          }
          boolean isLate = !isComplete;
          isComplete = false;
          stepFinished(step, System.currentTimeMillis() - begun, isLate);
        }
        runSteps();
      }
    } catch (InterruptedException stopped) {
      return;
    }
  }

  @Override
  public void scheduleAction(String agent, Structure action, Object request) {
    if (!isRunning()) {
      return;
    }
    Turn turn = new Turn();
    turn.agent = agent;
    turn.action = action;
    turn.request = request;
    turn.stepsLeft = requiredStepsForAction(agent, action);
    synchronized (lock) {
      if (agents < 0) {
        updateNumberOfAgents();
      }
      if (turns.containsKey(agent)) {
        if (policy == OverActionsPolicy.queue) {
          surplus.add(turn);
        } else {
          turn.success = policy == OverActionsPolicy.ignoreSecond;
          answer(turn);
        }
        return;
      }
      turns.put(agent, turn);
      if (!testEndCycle(turns.keySet())) {
        return;
      }
    }
    Threads.spawn("step", () -> endStep());
  }

  private void endStep() {
    try {
      if (pause > 0) {
        Thread.sleep(pause);
      }
    } catch (InterruptedException stopped) {
      return;
    }
    if (hasClock) {
      ring();
    } else {
      runSteps();
    }
  }

  private void answer(Turn turn) {
    getEnvironmentInfraTier().actionExecuted(turn.agent, turn.action, turn.success, turn.request);
  }

  private void runSteps() {
    if (!isRunning()) {
      return;
    }
    synchronized (lock) {
      step += Platform.countsSteps() ? 1 : 0;
      Structure latest = null;
      try {
        for (Turn turn : turns.values()) {
          if (--turn.stepsLeft == 0) {
            latest = turn.action;
            ActionExec.begin(turn.request);
            turn.success = executeAction(turn.agent, turn.action);
          }
        }
        updateAgsPercept();
        for (Turn turn : new ArrayList<Turn>(turns.values())) {
          if (turn.stepsLeft == 0) {
            answer(turns.remove(turn.agent));
          }
        }
        surplus.removeIf(turn -> turns.putIfAbsent(turn.agent, turn) == null);
        if (agents > 0 && testEndCycle(turns.keySet())) {
          runSteps();
        }
        stepStarted(step);
      } catch (Exception thrown) {
        lose(latest == null ? new Structure("of a step") : latest, thrown);
      }
    }
  }

  @Override
  boolean isOpenToView() {
    return super.isOpenToView() && !Thread.holdsLock(lock);
  }

  @Override
  public Collection<Literal> getPercepts(String agent) {
    synchronized (lock) {
      return super.getPercepts(agent);
    }
  }

  public void setSleep(int milliseconds) {
    pause = milliseconds;
  }

  public void setTimeout(int milliseconds) {
    limit = milliseconds;
  }

  protected void updateNumberOfAgents() {
    setNbAgs(getEnvironmentInfraTier().getRuntimeServices().getAgentsQty());
  }

  public int getNbAgs() {
    return agents;
  }

  public void setNbAgs(int count) {
    agents = count;
  }

  public int getStep() {
    return step;
  }

  public void setOverActionsPolicy(OverActionsPolicy chosen) {
    policy = chosen;
  }

  public Structure getActionInSchedule(String agent) {
    Turn turn = turns.get(agent);
    return turn == null ? null : turn.action;
  }

  protected boolean testEndCycle(Set<String> finished) {
    return finished.size() >= getNbAgs();
  }

  protected void updateAgsPercept() {}

  protected void stepStarted(int number) {}

  protected void stepFinished(int number, long elapsed, boolean byTimeout) {}

  protected int requiredStepsForAction(String agent, Structure action) {
    return 1;
  }
}
