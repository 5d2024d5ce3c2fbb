package doxa.util;

import doxa.lang.Model;

/**
 * An entry of a TreeMap. When Java removes one with two children it moves the next entry's contents
 * into it. Whether it did depends on the tree's shape, so what could show that is unsupported.
 */
final class SortedEntry<K, V> extends AbstractEntry<K, V> {
  private final K key;
  V value;
  /** What stands for it in the map, if Java may have detached it; itself if it was removed. */
  private SortedEntry<K, V> heir;

  SortedEntry(K key, V value) {
    this.key = key;
    this.value = value;
  }

  /** Gives the entry to keep in the place of the next one. */
  SortedEntry<K, V> giveWayTo(SortedEntry<K, V> next) {
    heir = this;
    next.heir = new SortedEntry<K, V>(next.key, next.value);
    return next.heir;
  }

  public K getKey() {
    for (SortedEntry<K, V> entry = this; entry != null; entry = entry.heir) {
      require(entry.heir != entry);
    }
    return key;
  }

  public V getValue() {
    for (SortedEntry<K, V> entry = this; entry != null; entry = entry.heir) {
      require(entry.heir != entry && entry.value == value);
    }
    return value;
  }

  public V setValue(V other) {
    require(heir == null);
    V old = value;
    value = other;
    return old;
  }

  private static void require(boolean isCertain) {
    if (!isCertain) {
      throw Model.unsupported("an entry of a TreeMap that a removal may have overwritten");
    }
  }
}
