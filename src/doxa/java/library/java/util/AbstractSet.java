package java.util;

import doxa.util.AnyOrder;

public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
  protected AbstractSet() {}

  public boolean equals(Object other) {
    if (other == this) {
      return true;
    }
    if (!(other instanceof Set) || ((Set<?>) other).size() != size()) {
      return false;
    }
    try {
      return containsAll((Set<?>) other);
    } catch (ClassCastException | NullPointerException e) {
      return false;
    }
  }

  public int hashCode() {
    int hash = 0;
    for (Iterator<E> items = AnyOrder.iterator(this); items.hasNext();) {
      hash += Objects.hashCode(items.next());
    }
    return hash;
  }

  public boolean removeAll(Collection<?> other) {
    if (size() <= other.size()) {
      return super.removeAll(other);
    }
    boolean changed = false;
    for (Iterator<?> items = AnyOrder.iterator(other); items.hasNext();) {
      changed |= remove(items.next());
    }
    return changed;
  }
}
