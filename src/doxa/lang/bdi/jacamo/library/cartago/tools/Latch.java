package cartago.tools;

import cartago.Artifact;
import cartago.GUARD;
import cartago.OPERATION;

public class Latch extends Artifact {
  private boolean isOpen;

  @OPERATION
  void set() {
    isOpen = true;
  }

  @OPERATION
  void waitForSet() {
    await("isSet");
  }

  @GUARD
  boolean isSet() {
    return isOpen;
  }
}
