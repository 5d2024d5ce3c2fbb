package doxa.util;

import java.util.AbstractSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.SortedSet;

/**
 * A TreeSet, or the keys of a TreeMap. Its protected names are long because subclasses see them.
 */
public class SortedKeys<E> extends AbstractSet<E> implements NavigableSet<E> {
  private Sorted<E, ?> sorted;

  protected SortedKeys(Sorted<E, ?> sorted) {
    this.sorted = sorted;
  }

  protected NavigableSet<E> viewOfSortedKeys(Sorted<E, ?> range) {
    return new SortedKeys<E>(range);
  }

  protected final Object cloneWithTable() {
    try {
      SortedKeys<E> copy = (SortedKeys<E>) super.clone();
      copy.sorted = new SortedTable<E, Object>(sorted.comparator(), false);
      copy.append(sorted.<E>iterator(Table.KEYS));
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  public int size() {
    return sorted.size();
  }

  public boolean contains(Object item) {
    return sorted.indexOf(item) >= 0;
  }

  public boolean add(E item) {
    SortedTable<E, ?> table = sorted.table();
    if (table.entries != null) {
      throw new UnsupportedOperationException();
    }
    int index = sorted.placeFor(item);
    if (index < 0) {
      table.insert(~index, item, null);
    }
    return index < 0;
  }

  public boolean addAll(Collection<? extends E> other) {
    SortedTable<E, ?> table = sorted.table();
    if (sorted == table && table.size == 0 && table.entries == null && other instanceof SortedSet
        && Objects.equals(((SortedSet<?>) other).comparator(), table.order)) {
      append(other.iterator());
      return table.size > 0;
    }
    Object[] open = table.order == null ? AnyOrder.items(other) : null;
    // Among strings and constants there are no ties, which the first to come would win.
    for (int i = 0; open != null && i < open.length; i++) {
      if (!(open[i] instanceof String || open[i] instanceof Enum)) {
        open = null;
      }
    }
    return super.addAll(open == null ? other : (List<E>) java.util.Arrays.asList(open));
  }

  private void append(Iterator<? extends E> items) {
    SortedTable<E, ?> table = sorted.table();
    while (items.hasNext()) {
      table.insert(table.size, items.next(), null);
    }
  }

  public boolean remove(Object item) {
    int index = sorted.indexOf(item);
    if (index >= 0) {
      sorted.table().removeAt(index);
    }
    return index >= 0;
  }

  public void clear() {
    sorted.clear();
  }

  public Iterator<E> iterator() {
    return sorted.<E>iterator(Table.KEYS);
  }

  public Iterator<E> descendingIterator() {
    return sorted.reversed().<E>iterator(Table.KEYS);
  }

  public Comparator<? super E> comparator() {
    return sorted.comparator();
  }

  public E first() {
    return sorted.edgeKey(true);
  }

  public E last() {
    return sorted.edgeKey(false);
  }

  public E lower(E item) {
    return sorted.keyAt(sorted.nearest(item, false, false));
  }

  public E floor(E item) {
    return sorted.keyAt(sorted.nearest(item, false, true));
  }

  public E ceiling(E item) {
    return sorted.keyAt(sorted.nearest(item, true, true));
  }

  public E higher(E item) {
    return sorted.keyAt(sorted.nearest(item, true, false));
  }

  public E pollFirst() {
    return take(sorted.edge(true));
  }

  public E pollLast() {
    return take(sorted.edge(false));
  }

  private E take(int index) {
    E item = sorted.keyAt(index);
    if (index >= 0) {
      sorted.table().removeAt(index);
    }
    return item;
  }

  public NavigableSet<E> descendingSet() {
    return viewOfSortedKeys(sorted.reversed());
  }

  public NavigableSet<E> subSet(E from, boolean hasFrom, E to, boolean hasTo) {
    return viewOfSortedKeys(
        sorted.range(new Sorted.Bound(from, hasFrom), new Sorted.Bound(to, hasTo)));
  }

  public SortedSet<E> subSet(E from, E to) {
    return subSet(from, true, to, false);
  }

  public NavigableSet<E> headSet(E to, boolean hasTo) {
    return viewOfSortedKeys(sorted.range(null, new Sorted.Bound(to, hasTo)));
  }

  public SortedSet<E> headSet(E to) {
    return headSet(to, false);
  }

  public NavigableSet<E> tailSet(E from, boolean hasFrom) {
    return viewOfSortedKeys(sorted.range(new Sorted.Bound(from, hasFrom), null));
  }

  public SortedSet<E> tailSet(E from) {
    return tailSet(from, true);
  }
}
