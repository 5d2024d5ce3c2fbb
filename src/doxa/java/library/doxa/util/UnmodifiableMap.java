package doxa.util;

import java.util.AbstractMap;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

public class UnmodifiableMap<K, V> extends AbstractMap<K, V> {
  private final Map<K, V> inner;

  public UnmodifiableMap(Map<? extends K, ? extends V> inner) {
    this.inner = (Map<K, V>) Objects.requireNonNull(inner);
  }

  public int size() {
    return inner.size();
  }

  public boolean containsKey(Object key) {
    return inner.containsKey(key);
  }

  public boolean containsValue(Object value) {
    return inner.containsValue(value);
  }

  public V get(Object key) {
    return inner.get(key);
  }

  public V getOrDefault(Object key, V otherwise) {
    return inner.getOrDefault(key, otherwise);
  }

  public void forEach(BiConsumer<? super K, ? super V> action) {
    inner.forEach(action);
  }

  public boolean equals(Object other) {
    return other == this || inner.equals(other);
  }

  public int hashCode() {
    return inner.hashCode();
  }

  public String toString() {
    return inner.toString();
  }

  public Set<K> keySet() {
    return new UnmodifiableSet<K>(inner.keySet());
  }

  protected Collection<V> makeValuesView() {
    return new UnmodifiableCollection<V>(inner.values());
  }

  public Set<Map.Entry<K, V>> entrySet() {
    return new UnmodifiableSet<Map.Entry<K, V>>(inner.entrySet()) {
      Map.Entry<K, V> shown(Map.Entry<K, V> entry) {
        return new ReadOnlyEntry<K, V>(entry);
      }
    };
  }

  public V put(K key, V value) {
    throw new UnsupportedOperationException();
  }

  public void putAll(Map<? extends K, ? extends V> other) {
    throw new UnsupportedOperationException();
  }

  public V putIfAbsent(K key, V value) {
    throw new UnsupportedOperationException();
  }

  public V remove(Object key) {
    throw new UnsupportedOperationException();
  }

  public boolean remove(Object key, Object value) {
    throw new UnsupportedOperationException();
  }

  public void clear() {
    throw new UnsupportedOperationException();
  }

  public V replace(K key, V value) {
    throw new UnsupportedOperationException();
  }

  public boolean replace(K key, V expected, V value) {
    throw new UnsupportedOperationException();
  }

  public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
    throw new UnsupportedOperationException();
  }

  public V computeIfAbsent(K key, Function<? super K, ? extends V> maker) {
    throw new UnsupportedOperationException();
  }

  public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    throw new UnsupportedOperationException();
  }

  public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    throw new UnsupportedOperationException();
  }

  public V merge(K key, V given, BiFunction<? super V, ? super V, ? extends V> combine) {
    throw new UnsupportedOperationException();
  }

  private static final class ReadOnlyEntry<K, V> extends AbstractEntry<K, V> {
    private final Map.Entry<K, V> entry;

    ReadOnlyEntry(Map.Entry<K, V> entry) {
      this.entry = entry;
    }

    public K getKey() {
      return entry.getKey();
    }

    public V getValue() {
      return entry.getValue();
    }

    public V setValue(V value) {
      throw new UnsupportedOperationException();
    }
  }
}
