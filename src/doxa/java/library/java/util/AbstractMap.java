package java.util;

import doxa.lang.Weak;
import doxa.util.AbstractEntry;
import doxa.util.AnyOrder;
import java.io.Serializable;

public abstract class AbstractMap<K, V> implements Map<K, V> {
  /** It is equal only to itself, so a program can tell a second one from the first. */
  @Weak private Collection<V> valuesView;

  protected AbstractMap() {}

  public abstract Set<Map.Entry<K, V>> entrySet();

  public int size() {
    return entrySet().size();
  }

  public boolean isEmpty() {
    return size() == 0;
  }

  public boolean containsKey(Object key) {
    return seek(entrySet().iterator(), key) != null;
  }

  public boolean containsValue(Object value) {
    for (Map.Entry<K, V> entry : entrySet()) {
      if (value == null ? entry.getValue() == null : value.equals(entry.getValue())) {
        return true;
      }
    }
    return false;
  }

  public V get(Object key) {
    Map.Entry<K, V> entry = seek(entrySet().iterator(), key);
    return entry == null ? null : entry.getValue();
  }

  public V put(K key, V value) {
    throw new UnsupportedOperationException();
  }

  public V remove(Object key) {
    Iterator<Map.Entry<K, V>> entries = entrySet().iterator();
    Map.Entry<K, V> entry = seek(entries, key);
    if (entry == null) {
      return null;
    }
    V value = entry.getValue();
    entries.remove();
    return value;
  }

  public void putAll(Map<? extends K, ? extends V> other) {
    for (Map.Entry<K, V> entry : ((Map<K, V>) other).entrySet()) {
      put(entry.getKey(), entry.getValue());
    }
  }

  public void clear() {
    entrySet().clear();
  }

  public Set<K> keySet() {
    return new AbstractSet<K>() {
      public Iterator<K> iterator() {
        return new Parts<K>(entrySet().iterator(), true);
      }

      public int size() {
        return AbstractMap.this.size();
      }

      public boolean contains(Object key) {
        return containsKey(key);
      }

      public void clear() {
        AbstractMap.this.clear();
      }
    };
  }

  public Collection<V> values() {
    if (valuesView == null) {
      valuesView = makeValuesView();
    }
    return valuesView;
  }

  protected Collection<V> makeValuesView() {
    return new AbstractCollection<V>() {
      public Iterator<V> iterator() {
        return new Parts<V>(entrySet().iterator(), false);
      }

      public int size() {
        return AbstractMap.this.size();
      }

      public boolean contains(Object value) {
        return containsValue(value);
      }

      public void clear() {
        AbstractMap.this.clear();
      }
    };
  }

  public boolean equals(Object other) {
    if (other == this) {
      return true;
    }
    if (!(other instanceof Map) || ((Map<?, ?>) other).size() != size()) {
      return false;
    }
    Map<?, ?> map = (Map<?, ?>) other;
    try {
      for (Iterator<Map.Entry<K, V>> entries = AnyOrder.iterator(entrySet()); entries.hasNext();) {
        Map.Entry<K, V> entry = entries.next();
        Object value = entry.getValue();
        Object their = map.get(entry.getKey());
        if (value == null ? their != null || !map.containsKey(entry.getKey())
                          : !value.equals(their)) {
          return false;
        }
      }
      return true;
    } catch (ClassCastException | NullPointerException e) {
      return false;
    }
  }

  public int hashCode() {
    int hash = 0;
    for (Iterator<Map.Entry<K, V>> entries = AnyOrder.iterator(entrySet()); entries.hasNext();) {
      hash += entries.next().hashCode();
    }
    return hash;
  }

  public String toString() {
    Iterator<Map.Entry<K, V>> entries = entrySet().iterator();
    if (!entries.hasNext()) {
      return "{}";
    }
    StringBuilder out = new StringBuilder();
    String before = "{";
    while (entries.hasNext()) {
      Map.Entry<K, V> entry = entries.next();
      out.append(before).append(shown(entry.getKey())).append('=').append(shown(entry.getValue()));
      before = ", ";
    }
    return out.append('}').toString();
  }

  protected Object clone() throws CloneNotSupportedException {
    AbstractMap<K, V> copy = (AbstractMap<K, V>) super.clone();
    copy.valuesView = null;
    return copy;
  }

  private String shown(Object part) {
    return part == this ? "(this Map)" : String.valueOf(part);
  }

  private Map.Entry<K, V> seek(Iterator<Map.Entry<K, V>> entries, Object key) {
    while (entries.hasNext()) {
      Map.Entry<K, V> entry = entries.next();
      if (key == null ? entry.getKey() == null : key.equals(entry.getKey())) {
        return entry;
      }
    }
    return null;
  }

  private static final class Parts<T> implements Iterator<T> {
    private final Iterator<?> entries;
    private final boolean areKeys;

    Parts(Iterator<?> entries, boolean areKeys) {
      this.entries = entries;
      this.areKeys = areKeys;
    }

    public boolean hasNext() {
      return entries.hasNext();
    }

    public T next() {
      Map.Entry<T, T> entry = (Map.Entry<T, T>) entries.next();
      return areKeys ? entry.getKey() : entry.getValue();
    }

    public void remove() {
      entries.remove();
    }
  }

  public static class SimpleEntry<K, V> extends AbstractEntry<K, V> implements Serializable {
    private final K key;
    private V value;

    public SimpleEntry(K key, V value) {
      this.key = key;
      this.value = value;
    }

    public SimpleEntry(Map.Entry<? extends K, ? extends V> entry) {
      this(entry.getKey(), entry.getValue());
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
  }

  public static class SimpleImmutableEntry<K, V>
      extends AbstractEntry<K, V> implements Serializable {
    private final K key;
    private final V value;

    public SimpleImmutableEntry(K key, V value) {
      this.key = key;
      this.value = value;
    }

    public SimpleImmutableEntry(Map.Entry<? extends K, ? extends V> entry) {
      this(entry.getKey(), entry.getValue());
    }

    public K getKey() {
      return key;
    }

    public V getValue() {
      return value;
    }

    public V setValue(V other) {
      throw new UnsupportedOperationException();
    }
  }
}
