package ajpf.util;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A map in the order of its keys. Its keys and values are handed out as copies, not as views. */
public class VerifyMap<K extends Comparable<? super K>, V> extends AbstractMap<K, V> {
  private final VerifyList<K> keys = new VerifyList<K>();
  private final ArrayList<V> held = new ArrayList<V>();

  public VerifyMap() {}

  @Override
  public int size() {
    return keys.size();
  }

  @Override
  public boolean containsKey(Object key) {
    return keys.contains(key);
  }

  @Override
  public V get(Object key) {
    int place = keys.indexOf(key);
    return place < 0 ? null : held.get(place);
  }

  @Override
  public V put(K key, V value) {
    int place = keys.indexOf(key);
    if (place >= 0) {
      return held.set(place, value);
    }
    keys.add(key);
    held.add(keys.indexOf(key), value);
    return null;
  }

  @Override
  public V remove(Object key) {
    int place = keys.indexOf(key);
    if (place < 0) {
      return null;
    }
    keys.remove(place);
    return held.remove(place);
  }

  @Override
  public void clear() {
    keys.clear();
    held.clear();
  }

  @Override
  public Set<K> keySet() {
    return new TreeSet<K>(keys);
  }

  @Override
  public Collection<V> values() {
    return new ArrayList<V>(held);
  }

  /** As in MCAPL, from the last key to the first. */
  @Override
  public Set<Map.Entry<K, V>> entrySet() {
    Set<Map.Entry<K, V>> entries = new LinkedHashSet<Map.Entry<K, V>>();
    for (int place = size() - 1; place >= 0; place--) {
      entries.add(
          new AbstractMap.SimpleEntry<K, V>(keys.get(place), held.get(place)) {
            @Override
            public V setValue(V value) {
              put(getKey(), value);
              return super.setValue(value);
            }
          });
    }
    return entries;
  }

  @Override
  public String toString() {
    ArrayList<String> entries = new ArrayList<String>();
    for (int place = 0; place < size(); place++) {
      entries.add(keys.get(place) + "=" + held.get(place));
    }
    return entries.toString();
  }
}
