package doxa.util;

import java.util.Set;

public class SynchronizedSet<E> extends SynchronizedCollection<E> implements Set<E> {
  public SynchronizedSet(Set<E> inner, Object whole) {
    super(inner, whole);
  }

  public boolean equals(Object other) {
    synchronized (lock) {
      return other == this || inner.equals(other);
    }
  }

  public int hashCode() {
    synchronized (lock) {
      return inner.hashCode();
    }
  }
}
