package java.util.concurrent;

import doxa.util.ConcurrentTable;
import doxa.util.Table;
import doxa.util.TableKeys;
import doxa.util.TableMap;
import java.io.Serializable;
import java.util.Enumeration;
import java.util.Map;
import java.util.Set;

public class ConcurrentHashMap<K, V>
    extends TableMap<K, V> implements ConcurrentMap<K, V>, Serializable {
  public ConcurrentHashMap() {
    super(new ConcurrentTable<K, V>());
  }

  public ConcurrentHashMap(int capacity) {
    this(capacity, 0.75f, 1);
  }

  public ConcurrentHashMap(int capacity, float loadFactor) {
    this(capacity, loadFactor, 1);
  }

  public ConcurrentHashMap(int capacity, float loadFactor, int threads) {
    super(new ConcurrentTable<K, V>(capacity, loadFactor, threads));
  }

  public ConcurrentHashMap(Map<? extends K, ? extends V> other) {
    this(8);
    putAll(other);
  }

  public static <K> Set<K> newKeySet() {
    Table<K, Object> table = new ConcurrentTable<K, Object>();
    return new TableKeys<K>(table) {
      public boolean add(K key) {
        return table.addKey(key);
      }
    };
  }

  public boolean contains(Object value) {
    return containsValue(value);
  }

  public Enumeration<K> keys() {
    return (Enumeration<K>) underlyingTable().<K>iterator(Table.KEYS);
  }

  public Enumeration<V> elements() {
    return (Enumeration<V>) underlyingTable().<V>iterator(Table.VALUES);
  }
}
