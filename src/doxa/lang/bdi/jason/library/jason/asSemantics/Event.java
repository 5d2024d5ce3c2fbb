package jason.asSemantics;

import jason.asSyntax.Trigger;

public class Event {
  private final Trigger trigger;
  private final Intention intention;

  public Event(Trigger trigger) {
    this(trigger, null);
  }

  public Event(Trigger trigger, Intention intention) {
    this.trigger = trigger;
    this.intention = intention;
  }

  public Trigger getTrigger() {
    return trigger;
  }

  public Intention getIntention() {
    return intention;
  }

  public boolean sameTE(Object other) {
    return trigger.equals(other);
  }

  public boolean isExternal() {
    return intention == null;
  }

  public boolean isInternal() {
    return intention != null;
  }

  public boolean isAtomic() {
    return intention != null && intention.isAtomic();
  }

  /** Two intentions are the same only as one object, since their numbers are not always kept. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Event
        && intention == ((Event) other).intention
        && sameTE(((Event) other).trigger);
  }

  @Override
  public int hashCode() {
    return trigger.hashCode();
  }

  @Override
  public String toString() {
    return intention == null ? trigger.toString() : trigger + "\n" + intention;
  }
}
