package ail.semantics;

import ail.mas.AILEnv;
import ail.mas.MAS;

/** An environment can ask an agent for its name. Its mind is not modelled in Java. */
public class AILAgent {
  private final String name;

  public AILAgent(String agentName) {
    name = agentName;
  }

  public String getAgName() {
    return name;
  }

  public MAS getMAS() {
    return new MAS();
  }

  public AILEnv getEnv() {
    return getMAS().getEnv();
  }

  public String getMCAPLAgName() {
    return name;
  }
}
