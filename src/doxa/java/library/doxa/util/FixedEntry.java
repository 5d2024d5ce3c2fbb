package doxa.util;

/** What Map.entry gives. */
public final class FixedEntry<K, V> extends AbstractEntry<K, V> {
  private final K key;
  private final V value;

  public FixedEntry(K key, V value) {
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
    throw new UnsupportedOperationException("not supported");
  }
}
