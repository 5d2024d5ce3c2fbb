package java.util;

import doxa.util.Sorted;
import doxa.util.SortedKeys;
import doxa.util.SortedTable;
import java.io.Serializable;

public class TreeSet<E> extends SortedKeys<E> implements Cloneable, Serializable {
  public TreeSet() {
    super(new SortedTable<E, Object>(null, false));
  }

  public TreeSet(Comparator<? super E> order) {
    super(new SortedTable<E, Object>(order, false));
  }

  public TreeSet(Collection<? extends E> other) {
    this();
    addAll(other);
  }

  public TreeSet(SortedSet<E> other) {
    this(other.comparator());
    addAll(other);
  }

  private TreeSet(Sorted<E, ?> range, boolean isView) {
    super(range);
  }

  protected final NavigableSet<E> viewOfSortedKeys(Sorted<E, ?> range) {
    return new TreeSet<E>(range, true);
  }

  public Object clone() {
    return cloneWithTable();
  }
}
