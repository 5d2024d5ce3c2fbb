package jason.asSemantics;

import jason.asSyntax.Plan;

public class Option {
  private final Plan plan;
  private final Unifier unifier;
  private final Event event;

  public Option(Plan plan, Unifier unifier, Event event) {
    this.plan = plan;
    this.unifier = unifier;
    this.event = event;
  }

  public Plan getPlan() {
    return plan;
  }

  public Unifier getUnifier() {
    return unifier;
  }

  public Event getEvt() {
    return event;
  }

  @Override
  public String toString() {
    return "(" + plan + "," + unifier + ")";
  }
}
