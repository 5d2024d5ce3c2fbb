package doxa.util;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A TreeMap, or a range of one. */
public class SortedEntries<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {
  private Sorted<K, V> sorted;

  protected SortedEntries(Sorted<K, V> sorted) {
    this.sorted = sorted;
  }

  protected final Object cloneWithTable() {
    try {
      SortedEntries<K, V> copy = (SortedEntries<K, V>) super.clone();
      copy.sorted = new SortedTable<K, V>(sorted.comparator(), true);
      copy.append(this);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  public int size() {
    return sorted.size();
  }

  public boolean containsKey(Object key) {
    return sorted.indexOf(key) >= 0;
  }

  public V get(Object key) {
    int index = sorted.indexOf(key);
    return index < 0 ? null : sorted.table().entryAt(index).value;
  }

  public V put(K key, V value) {
    int index = sorted.placeFor(key);
    if (index >= 0) {
      return sorted.table().entryAt(index).setValue(value);
    }
    sorted.table().insert(~index, key, value);
    return null;
  }

  public void putAll(Map<? extends K, ? extends V> other) {
    if (sorted == sorted.table() && sorted.size() == 0 && other instanceof SortedMap
        && Objects.equals(((SortedMap<?, ?>) other).comparator(), sorted.comparator())) {
      append((Map<K, V>) other);
    } else {
      super.putAll(other);
    }
  }

  private void append(Map<K, V> other) {
    for (Map.Entry<K, V> entry : other.entrySet()) {
      sorted.table().insert(sorted.size(), entry.getKey(), entry.getValue());
    }
  }

  public V remove(Object key) {
    int index = sorted.indexOf(key);
    if (index < 0) {
      return null;
    }
    V old = sorted.table().entryAt(index).value;
    sorted.table().removeAt(index);
    return old;
  }

  public void clear() {
    sorted.clear();
  }

  public V putIfAbsent(K key, V value) {
    int index = sorted.placeFor(key);
    V old = valueAt(index);
    if (old == null) {
      store(index, key, value);
    }
    return old;
  }

  public V computeIfAbsent(K key, Function<? super K, ? extends V> maker) {
    if (!sorted.covers(key, true)) {
      return outside(maker.apply(key));
    }
    Objects.requireNonNull(maker);
    int index = sorted.indexOf(key);
    V old = valueAt(index);
    if (old != null) {
      return old;
    }
    Stamp before = sorted.table().currentStamp();
    V value = maker.apply(key);
    check(before);
    if (value != null || index >= 0) {
      store(index, key, value);
    }
    return value;
  }

  public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    int index = sorted.indexOf(key);
    V old = valueAt(index);
    return old == null ? null
                       : settle(sorted.table().currentStamp(), index, key, change.apply(key, old));
  }

  public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    if (!sorted.covers(key, true)) {
      return outside(change.apply(key, null));
    }
    Objects.requireNonNull(change);
    int index = sorted.indexOf(key);
    return settle(sorted.table().currentStamp(), index, key, change.apply(key, valueAt(index)));
  }

  public V merge(K key, V given, BiFunction<? super V, ? super V, ? extends V> combine) {
    int index = sorted.placeFor(key);
    Objects.requireNonNull(combine);
    Objects.requireNonNull(given);
    V old = valueAt(index);
    return settle(
        sorted.table().currentStamp(), index, key, old == null ? given : combine.apply(old, given));
  }

  public void forEach(BiConsumer<? super K, ? super V> action) {
    Objects.requireNonNull(action);
    Stamp before = sorted.table().currentStamp();
    for (Map.Entry<K, V> entry : new Entries()) {
      action.accept(entry.getKey(), entry.getValue());
      if (sorted instanceof SortedTable) {
        check(before);
      }
    }
  }

  public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    Stamp before = sorted.table().currentStamp();
    for (Map.Entry<K, V> entry : new Entries()) {
      entry.setValue(change.apply(entry.getKey(), entry.getValue()));
      if (sorted instanceof SortedTable) {
        check(before);
      }
    }
  }

  private V valueAt(int index) {
    return index < 0 ? null : sorted.table().entryAt(index).value;
  }

  private void store(int index, K key, V value) {
    if (index < 0) {
      sorted.table().insert(~index, key, value);
    } else {
      sorted.table().entryAt(index).value = value;
    }
  }

  private V settle(Stamp before, int index, K key, V value) {
    check(before);
    if (value != null) {
      store(index, key, value);
    } else if (index >= 0) {
      sorted.table().removeAt(index);
    }
    return value;
  }

  private V outside(V value) {
    if (value != null) {
      throw new IllegalArgumentException("key out of range");
    }
    return null;
  }

  private void check(Stamp before) {
    if (sorted.table().stamp != before) {
      throw before.failure();
    }
  }

  public Comparator<? super K> comparator() {
    return sorted.comparator();
  }

  public K firstKey() {
    return sorted.edgeKey(true);
  }

  public K lastKey() {
    return sorted.edgeKey(false);
  }

  public K lowerKey(K key) {
    return sorted.keyAt(sorted.nearest(key, false, false));
  }

  public K floorKey(K key) {
    return sorted.keyAt(sorted.nearest(key, false, true));
  }

  public K ceilingKey(K key) {
    return sorted.keyAt(sorted.nearest(key, true, true));
  }

  public K higherKey(K key) {
    return sorted.keyAt(sorted.nearest(key, true, false));
  }

  public Map.Entry<K, V> lowerEntry(K key) {
    return copyAt(sorted.nearest(key, false, false));
  }

  public Map.Entry<K, V> floorEntry(K key) {
    return copyAt(sorted.nearest(key, false, true));
  }

  public Map.Entry<K, V> ceilingEntry(K key) {
    return copyAt(sorted.nearest(key, true, true));
  }

  public Map.Entry<K, V> higherEntry(K key) {
    return copyAt(sorted.nearest(key, true, false));
  }

  public Map.Entry<K, V> firstEntry() {
    return copyAt(sorted.edge(true));
  }

  public Map.Entry<K, V> lastEntry() {
    return copyAt(sorted.edge(false));
  }

  public Map.Entry<K, V> pollFirstEntry() {
    return take(sorted.edge(true));
  }

  public Map.Entry<K, V> pollLastEntry() {
    return take(sorted.edge(false));
  }

  private Map.Entry<K, V> copyAt(int index) {
    return index < 0
        ? null
        : new AbstractMap.SimpleImmutableEntry<K, V>(sorted.keyAt(index), valueAt(index));
  }

  private Map.Entry<K, V> take(int index) {
    Map.Entry<K, V> entry = copyAt(index);
    if (index >= 0) {
      sorted.table().removeAt(index);
    }
    return entry;
  }

  public Set<K> keySet() {
    return navigableKeySet();
  }

  public NavigableSet<K> navigableKeySet() {
    return new SortedKeys<K>(sorted);
  }

  public NavigableSet<K> descendingKeySet() {
    return new SortedKeys<K>(sorted.reversed());
  }

  public Set<Map.Entry<K, V>> entrySet() {
    return new Entries();
  }

  public NavigableMap<K, V> descendingMap() {
    return new SortedEntries<K, V>(sorted.reversed());
  }

  public NavigableMap<K, V> subMap(K from, boolean hasFrom, K to, boolean hasTo) {
    return new SortedEntries<K, V>(
        sorted.range(new Sorted.Bound(from, hasFrom), new Sorted.Bound(to, hasTo)));
  }

  public SortedMap<K, V> subMap(K from, K to) {
    return subMap(from, true, to, false);
  }

  public NavigableMap<K, V> headMap(K to, boolean hasTo) {
    return new SortedEntries<K, V>(sorted.range(null, new Sorted.Bound(to, hasTo)));
  }

  public SortedMap<K, V> headMap(K to) {
    return headMap(to, false);
  }

  public NavigableMap<K, V> tailMap(K from, boolean hasFrom) {
    return new SortedEntries<K, V>(sorted.range(new Sorted.Bound(from, hasFrom), null));
  }

  public SortedMap<K, V> tailMap(K from) {
    return tailMap(from, true);
  }

  private final class Entries extends AbstractSet<Map.Entry<K, V>> {
    public int size() {
      return sorted.size();
    }

    public Iterator<Map.Entry<K, V>> iterator() {
      return sorted.<Map.Entry<K, V>>iterator(Table.ENTRIES);
    }

    public boolean contains(Object entry) {
      return matching(entry) >= 0;
    }

    public boolean remove(Object entry) {
      return take(matching(entry)) != null;
    }

    public void clear() {
      sorted.clear();
    }

    private int matching(Object entry) {
      int index =
          entry instanceof Map.Entry ? sorted.indexOf(((Map.Entry < ?, ? >) entry).getKey()) : -1;
      return index >= 0 && Objects.equals(valueAt(index), ((Map.Entry<?, ?>) entry).getValue())
          ? index
          : -1;
    }
  }
}
