package jason.asSemantics;

import jason.asSyntax.Plan;
import jason.asSyntax.Trigger;

/** A copy of one use of a plan, for reading. */
public class IntendedMeans {
  private final Trigger trigger;
  private final Plan plan;
  private final boolean isAtomic;

  public IntendedMeans(Trigger trigger, Plan plan, boolean isAtomic) {
    this.trigger = trigger;
    this.plan = plan;
    this.isAtomic = isAtomic;
  }

  public Trigger getTrigger() {
    return trigger;
  }

  public Plan getPlan() {
    return plan;
  }

  public boolean isAtomic() {
    return isAtomic;
  }

  public boolean isGoalAdd() {
    return trigger.isAddition() && trigger.isGoal();
  }

  @Override
  public String toString() {
    return trigger.toString();
  }
}
