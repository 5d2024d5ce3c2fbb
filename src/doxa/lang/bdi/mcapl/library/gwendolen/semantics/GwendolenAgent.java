package gwendolen.semantics;

import ail.semantics.AILAgent;

public class GwendolenAgent extends AILAgent {
  public static final int TELL = 1;
  public static final int PERFORM = 2;
  public static final int ACHIEVE = 3;

  public GwendolenAgent(String name) {
    super(name);
  }
}
