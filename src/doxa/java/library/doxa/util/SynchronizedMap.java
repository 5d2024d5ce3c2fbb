package doxa.util;

import java.io.Serializable;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

public class SynchronizedMap<K, V> implements Map<K, V>, Serializable {
  private final Map<K, V> inner;

  public SynchronizedMap(Map<K, V> inner) {
    this.inner = Objects.requireNonNull(inner);
  }

  public synchronized boolean equals(Object other) {
    return other == this || inner.equals(other);
  }

  public synchronized int hashCode() {
    return inner.hashCode();
  }

  public synchronized int size() {
    return inner.size();
  }

  public synchronized boolean isEmpty() {
    return inner.isEmpty();
  }

  public synchronized boolean containsKey(Object key) {
    return inner.containsKey(key);
  }

  public synchronized boolean containsValue(Object value) {
    return inner.containsValue(value);
  }

  public synchronized V get(Object key) {
    return inner.get(key);
  }

  public synchronized V getOrDefault(Object key, V otherwise) {
    return inner.getOrDefault(key, otherwise);
  }

  public synchronized V put(K key, V value) {
    return inner.put(key, value);
  }

  public synchronized V putIfAbsent(K key, V value) {
    return inner.putIfAbsent(key, value);
  }

  public synchronized void putAll(Map<? extends K, ? extends V> other) {
    inner.putAll(other);
  }

  public synchronized V remove(Object key) {
    return inner.remove(key);
  }

  public synchronized boolean remove(Object key, Object value) {
    return inner.remove(key, value);
  }

  public synchronized V replace(K key, V value) {
    return inner.replace(key, value);
  }

  public synchronized boolean replace(K key, V expected, V value) {
    return inner.replace(key, expected, value);
  }

  public synchronized void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
    inner.replaceAll(change);
  }

  public synchronized V computeIfAbsent(K key, Function<? super K, ? extends V> maker) {
    return inner.computeIfAbsent(key, maker);
  }

  public synchronized V computeIfPresent(
      K key, BiFunction<? super K, ? super V, ? extends V> change) {
    return inner.computeIfPresent(key, change);
  }

  public synchronized V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    return inner.compute(key, change);
  }

  public synchronized V merge(
      K key, V given, BiFunction<? super V, ? super V, ? extends V> combine) {
    return inner.merge(key, given, combine);
  }

  public synchronized void clear() {
    inner.clear();
  }

  public synchronized void forEach(BiConsumer<? super K, ? super V> action) {
    inner.forEach(action);
  }

  public synchronized Set<K> keySet() {
    return new SynchronizedSet<K>(inner.keySet(), this);
  }

  public synchronized Collection<V> values() {
    return new SynchronizedCollection<V>(inner.values(), this);
  }

  public synchronized Set<Map.Entry<K, V>> entrySet() {
    return new SynchronizedSet<Map.Entry<K, V>>(inner.entrySet(), this);
  }

  public synchronized String toString() {
    return inner.toString();
  }
}
