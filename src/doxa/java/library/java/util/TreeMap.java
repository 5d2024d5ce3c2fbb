package java.util;

import doxa.util.SortedEntries;
import doxa.util.SortedTable;
import java.io.Serializable;

public class TreeMap<K, V> extends SortedEntries<K, V> implements Cloneable, Serializable {
  public TreeMap() {
    super(new SortedTable<K, V>(null, true));
  }

  public TreeMap(Comparator<? super K> order) {
    super(new SortedTable<K, V>(order, true));
  }

  public TreeMap(Map<? extends K, ? extends V> other) {
    this();
    putAll(other);
  }

  public TreeMap(SortedMap<K, ? extends V> other) {
    this(other.comparator());
    super.putAll(other);
  }

  public Object clone() {
    return cloneWithTable();
  }
}
