package doxa.util;

/** An entry of a hash table. It keeps the hash, since a key that changes stays where it was put. */
class HashNode<K, V> extends AbstractEntry<K, V> {
  final int hash;
  final K key;
  V value;
  HashNode<K, V> next;

  HashNode(int hash, K key, V value) {
    this.hash = hash;
    this.key = key;
    this.value = value;
  }

  public K getKey() {
    return key;
  }

  public V getValue() {
    return value;
  }

  public V setValue(V other) {
    V old = value;
    value = other;
    return old;
  }

  /** For a key with the same hash. */
  boolean holds(Object other) {
    return other == key || other != null && other.equals(key);
  }

  HashNode<K, V> copy() {
    return new HashNode<K, V>(hash, key, value);
  }
}
