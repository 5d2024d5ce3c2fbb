package ail.mas;

import ail.semantics.AILAgent;
import ajpf.MCAPLScheduler;
import ajpf.MCAPLcontroller;
import ajpf.PerceptListener;
import doxa.mcapl.Platform;

public class MAS {
  private final MCAPLcontroller controller = new MCAPLcontroller();

  public MCAPLcontroller getController() {
    return controller;
  }

  public AILEnv getEnv() {
    return Platform.environment();
  }

  public AILAgent getAg(String name) {
    return Platform.agentOf(name);
  }

  public MCAPLScheduler getScheduler() {
    return getEnv().getScheduler();
  }

  public void addPerceptListener(PerceptListener listener) {
    getEnv().addPerceptListener(listener);
  }
}
