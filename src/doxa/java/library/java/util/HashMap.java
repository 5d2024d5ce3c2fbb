package java.util;

import doxa.util.HashMapTable;
import doxa.util.LinkedTable;
import doxa.util.TableMap;
import java.io.Serializable;

public class HashMap<K, V> extends TableMap<K, V> implements Cloneable, Serializable {
  public HashMap() {
    super(new HashMapTable<K, V>());
  }

  public HashMap(int capacity) {
    this(capacity, 0.75f);
  }

  public HashMap(int capacity, float loadFactor) {
    super(new HashMapTable<K, V>(capacity, loadFactor));
  }

  public HashMap(Map<? extends K, ? extends V> other) {
    this();
    fillTableFrom(other);
  }

  HashMap(LinkedTable<K, V> table, boolean isLinked) {
    super(table);
  }

  public Object clone() {
    return cloneWithTable();
  }
}
