package ail.semantics;

import ail.mas.AILEnv;
import ail.mas.MAS;
import doxa.lang.Model;
import doxa.mcapl.Platform;

/** An environment can ask an agent for its name. Its mind is not modelled in Java. */
public class AILAgent {
  private final String name;
  /** Null while it is the system's. */
  private AILEnv environment;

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
    return environment == null ? Platform.environment() : environment;
  }

  public void setEnv(AILEnv own) {
    if (own == null) {
      throw Model.unsupported("an agent without an environment");
    }
    environment = own;
  }

  public String getMCAPLAgName() {
    return name;
  }
}
