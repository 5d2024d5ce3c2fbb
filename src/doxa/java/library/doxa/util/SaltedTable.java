package doxa.util;

import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The table of Set.of and Map.of, whose order is open whatever the keys. It never changes. */
public final class SaltedTable<K, V> extends BucketTable<K, V> {
  /** Keys and values take turns. */
  public static <K, V> Map<K, V> map(Object... pairs) {
    SaltedTable<K, V> table = new SaltedTable<K, V>();
    for (int i = 0; i < pairs.length; i += 2) {
      K key = (K) pairs[i];
      V value = (V) Objects.requireNonNull(pairs[i + 1]);
      if (table.hasKey(key)) {
        throw new IllegalArgumentException("duplicate key: " + key);
      }
      table.add(key, table.hash(key), value, false);
    }
    Map<K, V> inner = new TableMap<K, V>(table);
    // These two views refuse a removal only if it would remove something.
    return new UnmodifiableMap<K, V>(inner) {
      public Set<K> keySet() {
        return inner.keySet();
      }

      protected Collection<V> makeValuesView() {
        return inner.values();
      }
    };
  }

  HashNode<K, V> find(Object key, long hash) {
    HashNode<K, V> node = unplaced;
    while (node != null && (node.hash != (int) hash || !node.holds(key))) {
      node = node.next;
    }
    return node;
  }

  void link(HashNode<K, V> node, boolean isComputed) {
    addUnplaced(node);
    changed(1);
  }

  void unlink(HashNode<K, V> node) {
    throw new UnsupportedOperationException("remove");
  }

  public void clear() {
    throw new UnsupportedOperationException();
  }

  boolean allowsNull() {
    return false;
  }

  public Table<K, V> copy() {
    return this;
  }

  <T> Iterator<T> placedIterator(int part) {
    return new ArrayIterator<T>(new Object[0]);
  }
}
