package doxa.util;

import doxa.lang.Atomic;
import doxa.lang.Hashing;
import doxa.lang.Model;
import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** A map over any table. Its protected names are long because users' subclasses see them. */
public class TableMap<K, V> extends AbstractMap<K, V> {
  private Table<K, V> table;

  protected TableMap(Table<K, V> table) {
    this.table = table;
  }

  protected final Table<K, V> underlyingTable() {
    return table;
  }

  protected void afterEntryIsAdded() {}

  protected final Object cloneWithTable() {
    try {
      TableMap<K, V> copy = (TableMap<K, V>) super.clone();
      copy.table = table.copy();
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** As putAll, for a constructor. */
  protected final void fillTableFrom(Map<? extends K, ? extends V> other) {
    addAll((Map<K, V>) other, false);
  }

  public int size() {
    return table.size;
  }

  public boolean isEmpty() {
    return table.size == 0;
  }

  public boolean containsKey(Object key) {
    return table.hasKey(key);
  }

  public boolean containsValue(Object value) {
    return table.hasValue(value);
  }

  public V get(Object key) {
    HashNode<K, V> node = table.node(key);
    if (node == null) {
      return null;
    }
    table.accessed(node);
    return node.value;
  }

  public V getOrDefault(Object key, V otherwise) {
    HashNode<K, V> node = table.node(key);
    if (node == null) {
      return otherwise;
    }
    table.accessed(node);
    return node.value;
  }

  public V put(K key, V value) {
    return store(key, value, true, true);
  }

  public V putIfAbsent(K key, V value) {
    return store(key, value, false, true);
  }

  public void putAll(Map<? extends K, ? extends V> other) {
    addAll((Map<K, V>) other, true);
  }

  public V remove(Object key) {
    HashNode<K, V> node = table.node(key);
    if (node == null) {
      return null;
    }
    V old = node.value;
    table.unlink(node);
    return old;
  }

  public boolean remove(Object key, Object value) {
    HashNode<K, V> node = table.node(key);
    if (value == null && table instanceof LegacyTable) {
      throw new NullPointerException();
    }
    if (node == null || !Objects.equals(value, node.value)) {
      return false;
    }
    table.unlink(node);
    return true;
  }

  public V replace(K key, V value) {
    checkValue(value);
    HashNode<K, V> node = table.node(key);
    if (node == null) {
      return null;
    }
    table.accessed(node);
    return node.setValue(value);
  }

  public boolean replace(K key, V expected, V value) {
    checkValue(expected);
    checkValue(value);
    HashNode<K, V> node = table.node(key);
    if (node == null || !Objects.equals(node.value, expected)) {
      return false;
    }
    table.accessed(node);
    node.value = value;
    return true;
  }

  public void clear() {
    table.clear();
  }

  @Atomic
  public V computeIfAbsent(K key, Function<? super K, ? extends V> maker) {
    Objects.requireNonNull(maker);
    long hash = table.hash(key);
    table.beforeCompute();
    HashNode<K, V> node = table.find(key, hash);
    if (node != null && node.value != null) {
      table.accessed(node);
      return node.value;
    }
    Stamp before = table.currentStamp();
    V value = maker.apply(key);
    return settle(before, value == null ? null : node, key, hash, value);
  }

  @Atomic
  public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    HashNode<K, V> node = table.node(key);
    if (node == null || node.value == null) {
      return null;
    }
    return settle(table.currentStamp(), node, key, 0, change.apply(key, node.value));
  }

  @Atomic
  public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    long hash = table.hash(key);
    table.beforeCompute();
    HashNode<K, V> node = table.find(key, hash);
    return settle(
        table.currentStamp(), node, key, hash, change.apply(key, node == null ? null : node.value));
  }

  @Atomic
  public V merge(K key, V given, BiFunction<? super V, ? super V, ? extends V> combine) {
    Objects.requireNonNull(combine);
    if (!(table instanceof LegacyTable)) {
      Objects.requireNonNull(given);
    }
    long hash = table.hash(key);
    table.beforeCompute();
    HashNode<K, V> node = table.find(key, hash);
    return settle(table.currentStamp(), node, key, hash,
        node == null || node.value == null ? given : combine.apply(node.value, given));
  }

  public void forEach(BiConsumer<? super K, ? super V> action) {
    Objects.requireNonNull(action);
    table.walk((HashNode<K, V> node) -> action.accept(node.key, node.value));
  }

  public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    table.walk((HashNode<K, V> node) -> {
      V value = change.apply(node.key, node.value);
      checkValue(value);
      node.value = value;
    });
  }

  public Set<K> keySet() {
    return new TableKeys<K>(table);
  }

  public Set<Map.Entry<K, V>> entrySet() {
    return new Entries<K, V>(table);
  }

  protected Collection<V> makeValuesView() {
    return new Values<V>(table);
  }

  private void checkValue(V value) {
    if (value == null) {
      table.checkNull();
    }
  }

  private V store(K key, V value, boolean overwrites, boolean tells) {
    if (value == null) {
      table.checkNull();
    }
    long hash = table.hash(key);
    HashNode<K, V> node = table.find(key, hash);
    if (node == null) {
      table.add(key, hash, value, false);
      if (tells) {
        afterEntryIsAdded();
      }
      return null;
    }
    V old = node.value;
    if (overwrites || old == null) {
      node.value = value;
    }
    table.accessed(node);
    return old;
  }

  private void addAll(Map<K, V> other, boolean tells) {
    table.beforePutAll(other.size());
    for (Iterator<Map.Entry<K, V>> entries = table.toAdd(other.entrySet(), Table.ENTRIES);
        entries.hasNext();) {
      Map.Entry<K, V> entry = entries.next();
      store(entry.getKey(), entry.getValue(), true, tells);
    }
  }

  /** Gives the key the value that a user's function has computed. Null removes it. */
  private V settle(Stamp before, HashNode<K, V> node, K key, long hash, V value) {
    if (table.stamp != before) {
      throw table.changedInCompute();
    }
    if (node != null && value == null) {
      table.unlink(node);
    } else if (node != null) {
      node.value = value;
      table.accessed(node);
    } else if (value != null) {
      table.add(key, hash, value, true);
      afterEntryIsAdded();
    }
    return value;
  }

  private static final class Values<V> extends AbstractCollection<V> implements TableView {
    private final Table<?, V> table;

    Values(Table<?, V> table) {
      this.table = table;
    }

    public int size() {
      return table.size;
    }

    public boolean contains(Object value) {
      return table.hasValue(value);
    }

    public void clear() {
      table.clear();
    }

    public Iterator<V> iterator() {
      return table.<V>iterator(Table.VALUES);
    }

    public void forEach(Consumer<? super V> action) {
      table.<V>forEach(action, Table.VALUES);
    }

    public boolean isConcurrent() {
      return table instanceof ConcurrentTable;
    }

    public Object[] itemsIfOrderIsOpen() {
      return table.partsIfOrderIsOpen(Table.VALUES);
    }
  }

  private static final class Entries<K, V>
      extends AbstractSet<Map.Entry<K, V>> implements TableView {
    private final Table<K, V> table;

    Entries(Table<K, V> table) {
      this.table = table;
    }

    public int size() {
      return table.size;
    }

    public boolean contains(Object entry) {
      return matching(entry) != null;
    }

    public boolean add(Map.Entry<K, V> entry) {
      if (table instanceof ConcurrentTable) {
        throw Model.unsupported("adding to the entries of a ConcurrentHashMap");
      }
      return super.add(entry);
    }

    public boolean remove(Object entry) {
      HashNode<K, V> node = matching(entry);
      if (node != null) {
        table.unlink(node);
      }
      return node != null;
    }

    public void clear() {
      table.clear();
    }

    public Iterator<Map.Entry<K, V>> iterator() {
      return table.<Map.Entry<K, V>>iterator(Table.ENTRIES);
    }

    public void forEach(Consumer<? super Map.Entry<K, V>> action) {
      table.<Map.Entry<K, V>>forEach(action, Table.ENTRIES);
    }

    public boolean isConcurrent() {
      return table instanceof ConcurrentTable;
    }

    public Object[] itemsIfOrderIsOpen() {
      return table.partsIfOrderIsOpen(Table.ENTRIES);
    }

    private HashNode<K, V> matching(Object entry) {
      if (!(entry instanceof Map.Entry)) {
        return null;
      }
      Object key = ((Map.Entry<?, ?>) entry).getKey();
      HashNode<K, V> node = table.find(key, Hashing.of(key));
      return node != null && node.equals(entry) ? node : null;
    }
  }
}
