package jason.util;

import java.util.Objects;

public class Pair<A, B> implements Comparable<Pair<A, B>> {
  private final A first;
  private final B second;

  public Pair(A first, B second) {
    this.first = first;
    this.second = second;
  }

  public A getFirst() {
    return first;
  }

  public B getSecond() {
    return second;
  }

  /** In Jason the first part counts only if there is no second. */
  public int hashCode() {
    return 31 * Objects.hashCode(second == null ? first : second);
  }

  public boolean equals(Object other) {
    return other == this
        || other instanceof Pair<?, ?> pair && pair.first.equals(first)
        && pair.second.equals(second);
  }

  public int compareTo(Pair<A, B> other) {
    int order = ((Comparable<A>) first).compareTo(other.first);
    return order != 0 ? order : ((Comparable<B>) second).compareTo(other.second);
  }

  public String toString() {
    return "<" + first + "," + second + ">";
  }
}
