package jason.architecture;

import jason.asSemantics.ActionExec;
import jason.asSemantics.Message;
import jason.asSemantics.TransitionSystem;
import jason.asSyntax.Literal;
import jason.runtime.RuntimeServices;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A link in a chain, which by default hands each call on to the next. */
public class AgArch implements Comparable<AgArch> {
  private TransitionSystem system;
  private AgArch inner;

  public void init() throws Exception {}

  public void stop() {}

  public AgArch getFirstAgArch() {
    return system == null ? this : system.getAgArch();
  }

  public AgArch getNextAgArch() {
    return inner;
  }

  public void insertAgArch(AgArch outer) {
    outer.inner = getFirstAgArch();
    outer.system = system;
    system.setAgArch(outer);
  }

  public TransitionSystem getTS() {
    return system;
  }

  public void setTS(TransitionSystem own) {
    system = own;
  }

  public void reasoningCycleStarting() {
    if (inner != null) {
      inner.reasoningCycleStarting();
    }
  }

  public void reasoningCycleFinished() {
    if (inner != null) {
      inner.reasoningCycleFinished();
    }
  }

  public Collection<Literal> perceive() {
    return inner == null ? null : inner.perceive();
  }

  public void checkMail() {
    if (inner != null) {
      inner.checkMail();
    }
  }

  public void act(ActionExec action) {
    List<ActionExec> feedback = new ArrayList<ActionExec>();
    act(action, feedback);
    for (ActionExec each : feedback) {
      actionExecuted(each);
    }
  }

  /** As Jason 1 had it, where an action was over once it had been put in the list. */
  public void act(ActionExec action, List<ActionExec> feedback) {
    if (inner != null) {
      inner.act(action);
    }
  }

  public void actionExecuted(ActionExec action) {
    action.finish();
  }

  public boolean canSleep() {
    return true;
  }

  public void wake() {}

  public void wakeUpSense() {}

  public void wakeUpDeliberate() {}

  public void wakeUpAct() {}

  public RuntimeServices getRuntimeServices() {
    return inner == null ? null : inner.getRuntimeServices();
  }

  public String getAgName() {
    return inner == null ? "no-named" : inner.getAgName();
  }

  public void sendMsg(Message message) throws Exception {
    if (inner != null) {
      inner.sendMsg(message);
    }
  }

  public void broadcast(Message message) throws Exception {
    if (inner != null) {
      inner.broadcast(message);
    }
  }

  public boolean isRunning() {
    return inner == null || inner.isRunning();
  }

  @Override
  public int compareTo(AgArch other) {
    return getAgName().compareTo(other.getAgName());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof AgArch && compareTo((AgArch) other) == 0;
  }

  @Override
  public int hashCode() {
    return getAgName().hashCode();
  }

  @Override
  public String toString() {
    return "arch-" + getAgName();
  }
}
