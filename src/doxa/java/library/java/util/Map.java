package java.util;

import doxa.util.AnyOrder;
import doxa.util.FixedEntry;
import doxa.util.Orders;
import doxa.util.SaltedTable;
import doxa.util.Slots;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

public interface Map<K, V> {
  int size();

  boolean isEmpty();

  boolean containsKey(Object key);

  boolean containsValue(Object value);

  V get(Object key);

  V put(K key, V value);

  V remove(Object key);

  default boolean remove(Object key, Object value) {
    Object old = get(key);
    boolean matches = Objects.equals(old, value) && (old != null || containsKey(key));
    if (matches) {
      remove(key);
    }
    return matches;
  }

  void putAll(Map<? extends K, ? extends V> other);

  void clear();

  Set<K> keySet();

  Collection<V> values();

  Set<Map.Entry<K, V>> entrySet();

  default V getOrDefault(Object key, V otherwise) {
    V value = get(key);
    return value != null || containsKey(key) ? value : otherwise;
  }

  default void forEach(BiConsumer<? super K, ? super V> action) {
    Objects.requireNonNull(action);
    for (Map.Entry<K, V> entry : entrySet()) {
      action.accept(entry.getKey(), entry.getValue());
    }
  }

  default void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    for (Map.Entry<K, V> entry : entrySet()) {
      entry.setValue(change.apply(entry.getKey(), entry.getValue()));
    }
  }

  default V putIfAbsent(K key, V value) {
    V old = get(key);
    return old == null ? put(key, value) : old;
  }

  default boolean replace(K key, V expected, V value) {
    Object old = get(key);
    boolean matches = Objects.equals(old, expected) && (old != null || containsKey(key));
    if (matches) {
      put(key, value);
    }
    return matches;
  }

  default V replace(K key, V value) {
    return get(key) != null || containsKey(key) ? put(key, value) : null;
  }

  default V computeIfAbsent(K key, Function<? super K, ? extends V> maker) {
    Objects.requireNonNull(maker);
    V value = get(key);
    if (value == null) {
      value = maker.apply(key);
      if (value != null) {
        put(key, value);
      }
    }
    return value;
  }

  default V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    V value = get(key);
    if (value != null) {
      value = change.apply(key, value);
      if (value == null) {
        remove(key);
      } else {
        put(key, value);
      }
    }
    return value;
  }

  default V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    V old = get(key);
    V value = change.apply(key, old);
    if (value != null) {
      put(key, value);
    } else if (old != null || containsKey(key)) {
      remove(key);
    }
    return value;
  }

  default V merge(K key, V given, BiFunction<? super V, ? super V, ? extends V> combine) {
    Objects.requireNonNull(combine);
    Objects.requireNonNull(given);
    V old = get(key);
    V value = old == null ? given : combine.apply(old, given);
    if (value == null) {
      remove(key);
    } else {
      put(key, value);
    }
    return value;
  }

  static <K, V> Map.Entry<K, V> entry(K key, V value) {
    return new FixedEntry<K, V>(Objects.requireNonNull(key), Objects.requireNonNull(value));
  }

  static <K, V> Map<K, V> ofEntries(Map.Entry<? extends K, ? extends V>... entries) {
    Object[] pairs = new Object[entries.length * 2];
    for (int i = 0; i < entries.length; i++) {
      pairs[i * 2] = entries[i].getKey();
      pairs[i * 2 + 1] = entries[i].getValue();
    }
    return SaltedTable.<K, V>map(pairs);
  }

  static <K, V> Map<K, V> copyOf(Map<? extends K, ? extends V> other) {
    Object[] open = AnyOrder.items(other.entrySet());
    Object[] entries = open == null ? other.entrySet().toArray() : open;
    return Map.<K, V>ofEntries(
        (Map.Entry<K, V>[]) Slots.into(entries, entries.length, new Map.Entry[0]));
  }

  static <K, V> Map<K, V> of() {
    return SaltedTable.<K, V>map();
  }

  static <K, V> Map<K, V> of(K k1, V v1) {
    return SaltedTable.<K, V>map(k1, v1);
  }

  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2) {
    return SaltedTable.<K, V>map(k1, v1, k2, v2);
  }

  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3) {
    return SaltedTable.<K, V>map(k1, v1, k2, v2, k3, v3);
  }

  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4) {
    return SaltedTable.<K, V>map(k1, v1, k2, v2, k3, v3, k4, v4);
  }

  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5) {
    return SaltedTable.<K, V>map(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5);
  }

  static <K, V> Map<K, V> of(
      K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6) {
    return SaltedTable.<K, V>map(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6);
  }

  static <K, V> Map<K, V> of(
      K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7) {
    return SaltedTable.<K, V>map(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7);
  }

  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6,
      K k7, V v7, K k8, V v8) {
    return SaltedTable.<K, V>map(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8);
  }

  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6,
      K k7, V v7, K k8, V v8, K k9, V v9) {
    return SaltedTable.<K, V>map(
        k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8, k9, v9);
  }

  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6,
      K k7, V v7, K k8, V v8, K k9, V v9, K k10, V v10) {
    return SaltedTable.<K, V>map(
        k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8, k9, v9, k10, v10);
  }

  interface Entry<K, V> {
    K getKey();

    V getValue();

    V setValue(V value);

    static <K extends Comparable<? super K>, V> Comparator<Map.Entry<K, V>> comparingByKey() {
      return (Map.Entry<K, V> a, Map.Entry<K, V> b) -> Orders.compare(null, a.getKey(), b.getKey());
    }

    static <K, V> Comparator<Map.Entry<K, V>> comparingByKey(Comparator<? super K> order) {
      Objects.requireNonNull(order);
      return (Map.Entry<K, V> a, Map.Entry<K, V> b) -> order.compare(a.getKey(), b.getKey());
    }

    static <K, V extends Comparable<? super V>> Comparator<Map.Entry<K, V>> comparingByValue() {
      return (Map.Entry<K, V> a, Map.Entry<K, V> b) ->
          Orders.compare(null, a.getValue(), b.getValue());
    }

    static <K, V> Comparator<Map.Entry<K, V>> comparingByValue(Comparator<? super V> order) {
      Objects.requireNonNull(order);
      return (Map.Entry<K, V> a, Map.Entry<K, V> b) -> order.compare(a.getValue(), b.getValue());
    }
  }
}
