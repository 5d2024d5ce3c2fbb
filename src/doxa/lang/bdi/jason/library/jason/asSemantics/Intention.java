package jason.asSemantics;

import jason.asSyntax.Trigger;
import java.util.Iterator;
import java.util.List;

/** A copy of an intention, for reading. */
public class Intention implements Iterable<IntendedMeans> {
  public static final Intention EmptyInt = null;

  private final int number;
  private final boolean isSuspended;
  private final List<IntendedMeans> stack;

  public Intention(int number, boolean isSuspended, List<IntendedMeans> topFirst) {
    this.number = number;
    this.isSuspended = isSuspended;
    stack = topFirst;
  }

  public int getId() {
    return number;
  }

  public boolean isSuspended() {
    return isSuspended;
  }

  public boolean isFinished() {
    return stack.isEmpty();
  }

  public boolean isAtomic() {
    return stack.stream().anyMatch(each -> each.isAtomic());
  }

  public int size() {
    return stack.size();
  }

  public IntendedMeans peek() {
    return stack.isEmpty() ? null : stack.get(0);
  }

  public IntendedMeans getBottom() {
    return stack.get(stack.size() - 1);
  }

  @Override
  public Iterator<IntendedMeans> iterator() {
    return stack.iterator();
  }

  public boolean hasTrigger(Trigger pattern, Unifier unifier) {
    return stack.stream().anyMatch(each -> unifier.unifies(pattern, each.getTrigger()));
  }

  @Override
  public String toString() {
    return "intention " + number + ": " + stack;
  }
}
