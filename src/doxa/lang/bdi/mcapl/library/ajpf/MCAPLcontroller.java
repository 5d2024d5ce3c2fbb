package ajpf;

import ail.mas.MAS;
import doxa.mcapl.Platform;

public class MCAPLcontroller {
  public MCAPLScheduler getScheduler() {
    return Platform.scheduler();
  }

  public MAS getMAS() {
    return new MAS();
  }

  public MCAPLAgent getAgent(String name) {
    return Platform.jobberOf(name);
  }

  public void addAsleep(String name) {
    getScheduler().notActive(name);
  }

  public void addAwake(String name) {
    getScheduler().isActive(name);
  }

  public void stop() {
    Platform.stop();
  }
}
