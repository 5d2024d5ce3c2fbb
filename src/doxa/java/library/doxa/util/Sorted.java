package doxa.util;

import java.util.Comparator;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** The keys of a TreeSet or TreeMap, or a range of them. Indices are the whole table's. */
public abstract class Sorted<K, V> {
  abstract SortedTable<K, V> table();

  abstract int start();

  abstract int end();

  abstract boolean descends();

  /** A bound may be one that the range excludes, if it excludes it too. */
  abstract boolean covers(Object key, boolean isIncluded);

  /** With these bounds in the place of its own, where they are not null. */
  abstract Sorted<K, V> narrowed(Bound low, Bound high, boolean descends);

  public abstract int size();

  /** Negative if the key is not there. */
  abstract int indexOf(Object key);

  /** As SortedTable.search, for a key that is to be put in. */
  abstract int placeFor(K key);

  abstract void clear();

  final Comparator<? super K> comparator() {
    return descends() ? Orders.<K>reversed((Comparator<K>) table().order) : table().order;
  }

  /** -1 if there is none, as for nearest(). */
  final int edge(boolean isFirst) {
    return size() == 0 ? -1 : isFirst != descends() ? start() : end() - 1;
  }

  final int nearest(Object key, boolean isAfter, boolean isIncluded) {
    int start = start();
    int end = end();
    if (isAfter != descends()) {
      int index = Math.max(table().countBelow(key, !isIncluded), start);
      return index < end ? index : -1;
    }
    int index = Math.min(table().countBelow(key, isIncluded), end) - 1;
    return index >= start ? index : -1;
  }

  final K keyAt(int index) {
    return index < 0 ? null : (K) table().keys[index];
  }

  final K edgeKey(boolean isFirst) {
    if (size() == 0) {
      throw new NoSuchElementException();
    }
    return keyAt(edge(isFirst));
  }

  final Sorted<K, V> reversed() {
    return narrowed(null, null, !descends());
  }

  final Sorted<K, V> range(Bound from, Bound to) {
    if (from != null && !covers(from.key, from.isIncluded)) {
      throw new IllegalArgumentException("fromKey out of range");
    }
    if (to != null && !covers(to.key, to.isIncluded)) {
      throw new IllegalArgumentException("toKey out of range");
    }
    return descends() ? narrowed(to, from, true) : narrowed(from, to, false);
  }

  final <T> Iterator<T> iterator(int part) {
    return new Cursor<T>(table(), part, edge(true), descends() ? -1 : 1, size());
  }

  static final class Bound {
    final Object key;
    final boolean isIncluded;

    Bound(Object key, boolean isIncluded) {
      this.key = key;
      this.isIncluded = isIncluded;
    }
  }

  private static final class Cursor<T> implements Iterator<T> {
    private final SortedTable<?, ?> table;
    private final int part;
    private final int step;
    private Stamp expected;
    private int index;
    private int remaining;
    private int last = -1;

    Cursor(SortedTable<?, ?> table, int part, int index, int step, int remaining) {
      this.table = table;
      this.part = part;
      this.index = index;
      this.step = step;
      this.remaining = remaining;
      expected = table.currentStamp();
    }

    public boolean hasNext() {
      return remaining > 0;
    }

    public T next() {
      if (remaining == 0) {
        throw new NoSuchElementException();
      }
      if (expected != table.stamp) {
        throw expected.failure();
      }
      remaining--;
      last = index;
      index += step;
      return (T) (part == Table.KEYS ? table.keys[last]
              : part == Table.VALUES ? table.entryAt(last).value
                                     : table.entries[last]);
    }

    public void remove() {
      if (last < 0) {
        throw new IllegalStateException();
      }
      if (expected != table.stamp) {
        throw expected.failure();
      }
      table.removeAt(last);
      index = Math.min(index, last);
      last = -1;
      expected = table.currentStamp();
    }
  }
}
