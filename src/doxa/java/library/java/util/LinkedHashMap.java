package java.util;

import doxa.util.LinkedTable;

public class LinkedHashMap<K, V> extends HashMap<K, V> {
  public LinkedHashMap() {
    super(new LinkedTable<K, V>(), true);
  }

  public LinkedHashMap(int capacity) {
    this(capacity, 0.75f, false);
  }

  public LinkedHashMap(int capacity, float loadFactor) {
    this(capacity, loadFactor, false);
  }

  public LinkedHashMap(int capacity, float loadFactor, boolean isByAccess) {
    super(new LinkedTable<K, V>(capacity, loadFactor, isByAccess), true);
  }

  public LinkedHashMap(Map<? extends K, ? extends V> other) {
    this();
    fillTableFrom(other);
  }

  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    return false;
  }

  protected final void afterEntryIsAdded() {
    Map.Entry<K, V> eldest = ((LinkedTable<K, V>) underlyingTable()).eldest();
    if (removeEldestEntry(eldest)) {
      underlyingTable().removeKey(eldest.getKey());
    }
  }
}
