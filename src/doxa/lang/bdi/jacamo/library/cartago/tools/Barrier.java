package cartago.tools;

import cartago.Artifact;
import cartago.GUARD;
import cartago.OPERATION;

/** Only one of those that wait gets through, since it starts the count again. */
public class Barrier extends Artifact {
  private int needed;
  private int hits;

  @OPERATION
  void init(int participants) {
    needed = participants;
    hits = 0;
  }

  @OPERATION
  void hit() {
    hits++;
  }

  @OPERATION
  void waitForAll() {
    await("isFull");
    hits = 0;
  }

  @GUARD
  boolean isFull() {
    return hits == needed;
  }
}
