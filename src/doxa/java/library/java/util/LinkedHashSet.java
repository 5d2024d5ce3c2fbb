package java.util;

import doxa.util.LinkedTable;

public class LinkedHashSet<E> extends HashSet<E> {
  public LinkedHashSet() {
    super(new LinkedTable<E, Object>(), true);
  }

  public LinkedHashSet(int capacity) {
    this(capacity, 0.75f);
  }

  public LinkedHashSet(int capacity, float loadFactor) {
    super(new LinkedTable<E, Object>(capacity, loadFactor, false), true);
  }

  public LinkedHashSet(Collection<? extends E> other) {
    this();
    addAll(other);
  }
}
