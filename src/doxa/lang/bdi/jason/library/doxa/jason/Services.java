package doxa.jason;

import doxa.lang.Model;
import doxa.lang.Threads;
import doxa.terms.Host;
import jason.asSemantics.ActionExec;
import jason.asSyntax.Structure;
import jason.environment.EnvironmentInfraTier;
import jason.runtime.RuntimeServices;
import java.util.Collection;
import java.util.concurrent.ConcurrentHashMap;

/** What the platform does for an environment, and for any other code. */
public final class Services implements EnvironmentInfraTier, RuntimeServices {
  /** In the order of the table in which Jason keeps them. */
  static Collection<String> names() {
    if (Platform.has(Platform.CHANGING_AGENTS)) {
      throw Model.unsupported("asking in Java who is there, where agents come and go");
    }
    ConcurrentHashMap<String, String> all = new ConcurrentHashMap<String, String>();
    for (Mind each : Platform.minds()) {
      all.put(each.name, each.name);
    }
    return all.keySet();
  }

  static void stopAll() {
    for (Mind each : Platform.minds()) {
      each.isStopped = true;
      for (String force : new String[] {"$stop", "$halt"}) {
        Platform.post(
            Host.tupleOf(Host.none(), Host.atom(each.name), Host.atom(force), Host.none()));
      }
    }
    Threads.discardOthers();
  }

  /** A sleeping agent of Jason's looks again within a second anyway. */
  @Override
  public void informAgsEnvironmentChanged(String... agents) {}

  @Override
  public RuntimeServices getRuntimeServices() {
    return this;
  }

  @Override
  public boolean isRunning() {
    return !Platform.minds()[0].isStopped;
  }

  @Override
  public void actionExecuted(String agent, Structure action, boolean success, Object request) {
    ((ActionExec) request).setResult(success);
    ((ActionExec) request).finish();
  }

  @Override
  public Collection<String> getAgentsName() {
    return names();
  }

  @Override
  public int getAgentsQty() {
    return names().size();
  }

  @Override
  public void stopMAS(int deadline, boolean stopsMachine, int status) {
    if (deadline > 0) {
      throw Model.unsupported("stopping the system from Java with a deadline");
    }
    Threads.spawn("stop", () -> shutDown());
  }

  private static void shutDown() {
    if (Platform.environment() != null) {
      Platform.environment().stop();
    }
    stopAll();
  }

  /** Tells doxa that this action is being carried out, unless it has been told. */
  public static void notePerformed(String agent, Structure action) {
    Platform.notePerformed(agent, action);
  }
}
