package ajpf;

import doxa.lang.Model;

/** An agent as the scheduler sees it. doxa itself runs its reasoning cycle. */
public class MCAPLAgent implements MCAPLJobber, PerceptListener {
  private final String name;
  private final MCAPLScheduler scheduler;
  /** It has looked, and MCAPL's scheduler would let nobody else move before it has acted. */
  public boolean isInCycle$;
  /** Somebody has moved even so, and would have woken it. */
  public boolean isCalled$;

  public MCAPLAgent(String agentName, MCAPLScheduler agentScheduler) {
    name = agentName;
    scheduler = agentScheduler;
  }

  public String getAgName() {
    return name;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public String getListenerName() {
    return name;
  }

  @Override
  public void do_job() {
    throw Model.unsupported("running an agent from Java");
  }

  public void wakeUP() {
    isCalled$ |= isInCycle$;
    if (!scheduler.getActiveJobberNames().contains(name)) {
      scheduler.isActive(name);
      scheduler.isActive(name);
    }
  }

  @Override
  public void perceptChanged() {
    wakeUP();
  }

  @Override
  public void perceptChanged(String agent) {
    wakeUP();
  }

  @Override
  public int compareTo(MCAPLJobber other) {
    return other.getName().compareTo(name);
  }

  @Override
  public String toString() {
    return name;
  }
}
