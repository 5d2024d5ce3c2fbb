package java.util;

/** In Java it is an abstract class. Here Hashtable has another superclass. */
public interface Dictionary<K, V> {
  int size();

  boolean isEmpty();

  Enumeration<K> keys();

  Enumeration<V> elements();

  V get(Object key);

  V put(K key, V value);

  V remove(Object key);
}
