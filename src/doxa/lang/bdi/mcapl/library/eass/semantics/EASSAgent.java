package eass.semantics;

import ail.semantics.AILAgent;

public class EASSAgent extends AILAgent {
  public static final int TELL = 1;
  public static final int PERFORM = 2;
  public static final int ACHIEVE = 3;

  private String engineFor;

  public EASSAgent(String name) {
    super(name);
  }

  public void setAbstraction(String agent) {
    engineFor = agent;
  }

  public boolean isAbstractionEngine() {
    return engineFor != null;
  }

  public String getEngineFor() {
    return engineFor;
  }

  public String getReasoningName() {
    return isAbstractionEngine() ? getEngineFor() : getAgName();
  }
}
