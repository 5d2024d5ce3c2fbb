package doxa.util;

import doxa.lang.Model;
import doxa.lang.Weak;
import java.util.Comparator;
import java.util.Objects;

/** Keys in a sorted array, since the shape of Java's tree depends on its history. */
public final class SortedTable<K, V> extends Sorted<K, V> {
  private static final int CHECKED = 3;

  final Comparator<? super K> order;
  Object[] keys = new Object[Slots.LEAST];
  /** Null for a set. */
  Object[] entries;
  int size;
  @Weak Stamp stamp;

  public SortedTable(Comparator<? super K> order, boolean hasValues) {
    this.order = order;
    entries = hasValues ? new Object[Slots.LEAST] : null;
  }

  SortedTable<K, V> table() {
    return this;
  }

  int start() {
    return 0;
  }

  int end() {
    return size;
  }

  public int size() {
    return size;
  }

  boolean descends() {
    return false;
  }

  boolean covers(Object key, boolean isIncluded) {
    return true;
  }

  Sorted<K, V> narrowed(Sorted.Bound low, Sorted.Bound high, boolean descends) {
    return new SortedRange<K, V>(this, low, high, descends);
  }

  /** The key's index, or the complement of the index that it would get. */
  int search(Object key) {
    int index = bisect(key);
    if (size > 1 && (order != null || Model.isUsers(key))) {
      checkAround(index < 0 ? ~index : index);
    }
    return index;
  }

  /**
   * Where an order contradicts itself, or a key has changed, what Java finds depends on the shape
   * of its tree. To check every key would make each search linear, so only the nearest are.
   */
  private void checkAround(int index) {
    for (int i = Math.max(index - CHECKED, 0) + 1; i < size && i <= index + CHECKED; i++) {
      if (Orders.compare(order, keys[i - 1], keys[i]) >= 0
          || Orders.compare(order, keys[i], keys[i - 1]) <= 0) {
        throw Model.unsupported("a TreeSet or TreeMap whose keys are not in a consistent order");
      }
    }
  }

  private int bisect(Object key) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int sign = order == null ? ((Comparable<Object>) key).compareTo(keys[middle])
                               : order.compare((K) key, (K) keys[middle]);
      if (sign == 0) {
        return middle;
      }
      if (sign < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return ~low;
  }

  int countBelow(Object key, boolean countsEqual) {
    int index = search(key);
    return index < 0 ? ~index : countsEqual ? index + 1 : index;
  }

  int indexOf(Object key) {
    return search(size == 0 && order == null ? (Comparable<?>) Objects.requireNonNull(key) : key);
  }

  int placeFor(K key) {
    if (size == 0) {
      Orders.compare(order, key, key);
    }
    return search(key);
  }

  SortedEntry<K, V> entryAt(int index) {
    return (SortedEntry<K, V>) entries[index];
  }

  void insert(int index, K key, V value) {
    keys = Slots.with(keys, size, index, key);
    if (entries != null) {
      entries = Slots.with(entries, size, index, new SortedEntry<K, V>(key, value));
    }
    size++;
    stamp = null;
  }

  void removeAt(int index) {
    if (entries != null) {
      if (index > 0 && index < size - 1) {
        entries[index + 1] = entryAt(index).giveWayTo(entryAt(index + 1));
      }
      entries = Slots.without(entries, size, index);
    }
    keys = Slots.without(keys, size--, index);
    stamp = null;
  }

  void clear() {
    if (size > 0) {
      keys = new Object[Slots.LEAST];
      entries = entries == null ? null : new Object[Slots.LEAST];
    }
    size = 0;
    stamp = null;
  }

  Stamp currentStamp() {
    if (stamp == null) {
      stamp = new Stamp();
    }
    return stamp;
  }
}
