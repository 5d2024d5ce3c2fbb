package doxa.util;

import java.util.Set;

public class UnmodifiableSet<E> extends UnmodifiableCollection<E> implements Set<E> {
  public UnmodifiableSet(Set<? extends E> inner) {
    super(inner);
  }

  public boolean equals(Object other) {
    return other == this || inner.equals(other);
  }

  public int hashCode() {
    return inner.hashCode();
  }
}
