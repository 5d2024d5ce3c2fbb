package goal.semantics;

import ail.semantics.AILAgent;

public class GOALAgent extends AILAgent {
  public GOALAgent(String name) {
    super(name);
  }
}
