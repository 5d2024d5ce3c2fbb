package java.util;

import doxa.util.ConcurrentTable;
import doxa.util.LegacyTable;
import doxa.util.Table;
import doxa.util.TableMap;
import java.io.Serializable;

public class Hashtable<K, V> extends TableMap<K, V>
    implements Dictionary<K, V>, Cloneable, Serializable {
  public Hashtable() {
    this(11);
  }

  public Hashtable(int capacity) {
    this(capacity, 0.75f);
  }

  public Hashtable(int capacity, float loadFactor) {
    super(new LegacyTable<K, V>(capacity, loadFactor));
  }

  public Hashtable(Map<? extends K, ? extends V> other) {
    this(Math.max(other.size() * 2, 11));
    putAll(other);
  }

  Hashtable(ConcurrentTable<K, V> table, boolean isConcurrent) {
    super(table);
  }

  public void putAll(Map<? extends K, ? extends V> other) {
    if (underlyingTable() instanceof ConcurrentTable) {
      super.putAll(other);
      return;
    }
    for (Map.Entry<K, V> entry : ((Map<K, V>) other).entrySet()) {
      put(entry.getKey(), entry.getValue());
    }
  }

  public boolean contains(Object value) {
    return super.containsValue(value);
  }

  public Enumeration<K> keys() {
    return (Enumeration<K>) underlyingTable().<K>iterator(Table.KEYS);
  }

  public Enumeration<V> elements() {
    return (Enumeration<V>) underlyingTable().<V>iterator(Table.VALUES);
  }

  public Object clone() {
    return cloneWithTable();
  }
}
