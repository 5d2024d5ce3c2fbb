package store;

import cartago.Artifact;
import cartago.LINK;
import cartago.OpFeedbackParam;

abstract class Book extends Artifact {
  private int sum;

  abstract int fee();

  @LINK
  void enter(int amount, OpFeedbackParam<Object> total) {
    if (amount < 0) {
      failed("negative");
    }
    sum += amount + fee();
    total.set(sum + " for " + getCurrentOpAgentId().getAgentName());
  }
}
