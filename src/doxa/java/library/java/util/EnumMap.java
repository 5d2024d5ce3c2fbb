package java.util;

import doxa.lang.Model;
import doxa.util.AbstractEntry;
import doxa.util.AnyOrder;
import java.io.Serializable;

public class EnumMap<K extends Enum<K>, V>
    extends AbstractMap<K, V> implements Cloneable, Serializable {
  private EnumSet<K> keys;
  private Object[] values;

  public EnumMap(Class<K> type) {
    keys = EnumSet.<K>noneOf(type);
    values = new Object[keys.constants().length];
  }

  public EnumMap(Map<K, ? extends V> other) {
    if (!(other instanceof EnumMap) && other.isEmpty()) {
      throw new IllegalArgumentException("Specified map is empty");
    }
    keys =
        EnumSet.<K>copyOf(other instanceof EnumMap ? ((EnumMap<K, V>) other).keys : other.keySet());
    keys.clear();
    values = new Object[keys.constants().length];
    putAll(other);
  }

  public int size() {
    return keys.size();
  }

  public boolean containsKey(Object key) {
    return keys.contains(key);
  }

  public V get(Object key) {
    return keys.contains(key) ? (V) values[((Enum<?>) key).ordinal()] : null;
  }

  public V put(K key, V value) {
    keys.add(key);
    return exchange(key, value);
  }

  public void putAll(Map<? extends K, ? extends V> other) {
    for (Iterator<Map.Entry<K, V>> entries = AnyOrder.iterator(((Map<K, V>) other).entrySet());
        entries.hasNext();) {
      Map.Entry<K, V> entry = entries.next();
      put(entry.getKey(), entry.getValue());
    }
  }

  public V remove(Object key) {
    return keys.remove(key) ? exchange((K) key, null) : null;
  }

  public void clear() {
    keys.clear();
    values = new Object[values.length];
  }

  public Set<Map.Entry<K, V>> entrySet() {
    return new AbstractSet<Map.Entry<K, V>>() {
      public int size() {
        return keys.size();
      }

      public Iterator<Map.Entry<K, V>> iterator() {
        return new Cursor();
      }
    };
  }

  public EnumMap<K, V> clone() {
    try {
      EnumMap<K, V> copy = (EnumMap<K, V>) super.clone();
      copy.keys = keys.clone();
      copy.values = values.clone();
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  private V exchange(K key, V value) {
    V old = (V) values[key.ordinal()];
    values[key.ordinal()] = value;
    return old;
  }

  private final class LiveEntry extends AbstractEntry<K, V> {
    /** Null once an iterator has removed it. */
    private K key;

    LiveEntry(K key) {
      this.key = key;
    }

    public K getKey() {
      if (key == null) {
        throw Model.unsupported("an entry that has been removed from an EnumMap");
      }
      return key;
    }

    public V getValue() {
      return (V) values[getKey().ordinal()];
    }

    public V setValue(V value) {
      if (!keys.contains(getKey())) {
        throw Model.unsupported("an entry that has been removed from an EnumMap");
      }
      return exchange(key, value);
    }
  }

  /** It sees changes ahead of it, and never fails. */
  private final class Cursor implements Iterator<Map.Entry<K, V>> {
    private final K[] constants = keys.constants();
    private int index;
    private LiveEntry last;

    public boolean hasNext() {
      while (index < constants.length && !keys.contains(constants[index])) {
        index++;
      }
      return index < constants.length;
    }

    public Map.Entry<K, V> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      last = new LiveEntry(constants[index++]);
      return last;
    }

    public void remove() {
      if (last == null) {
        throw new IllegalStateException();
      }
      keys.remove(last.key);
      exchange(last.key, null);
      last.key = null;
      last = null;
    }
  }
}
