package doxa.util;

import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

/** The table of LinkedHashMap and LinkedHashSet. Buckets would not show, so it has none. */
public final class LinkedTable<K, V> extends Table<K, V> {
  private final boolean isByAccess;
  private Object[] nodes = new Object[Slots.LEAST];

  public LinkedTable(int capacity, float loadFactor, boolean isByAccess) {
    HashMapTable.checkSizing(capacity, loadFactor);
    this.isByAccess = isByAccess;
  }

  public LinkedTable() {
    isByAccess = false;
  }

  public Map.Entry<K, V> eldest() {
    return (HashNode<K, V>) nodes[0];
  }

  HashNode<K, V> find(Object key, long hash) {
    int low = (int) hash;
    for (int i = 0; i < size; i++) {
      HashNode<K, V> node = (HashNode<K, V>) nodes[i];
      if (node.hash == low && node instanceof IdentityNode == (low != hash) && node.holds(key)) {
        return node;
      }
    }
    return null;
  }

  void link(HashNode<K, V> node, boolean isComputed) {
    nodes = Slots.with(nodes, size, size, node);
    size++;
    stamp = null;
  }

  void unlink(HashNode<K, V> node) {
    int index = indexOf(node);
    nodes = Slots.without(nodes, size--, index);
    stamp = null;
  }

  void accessed(HashNode<K, V> node) {
    if (isByAccess && nodes[size - 1] != node) {
      unlink(node);
      link(node, false);
    }
  }

  public void clear() {
    nodes = new Object[Slots.LEAST];
    size = 0;
    stamp = null;
  }

  Object[] nodes() {
    return Slots.copy(nodes, size);
  }

  public Table<K, V> copy() {
    LinkedTable<K, V> copy = new LinkedTable<K, V>(0, 1, isByAccess);
    for (int i = 0; i < size; i++) {
      copy.link(((HashNode<K, V>) nodes[i]).copy(), false);
    }
    return copy;
  }

  void walk(Consumer<HashNode<K, V>> action) {
    Stamp before = currentStamp();
    for (int i = 0; i < size; i++) {
      HashNode<K, V> node = (HashNode<K, V>) nodes[i];
      action.accept(node);
      if (stamp != before) {
        int index = indexOf(node);
        if (index >= 0 && index < size - 1) {
          throw Stamp.doubt();
        }
        throw before.failure();
      }
    }
  }

  public <T> Iterator<T> iterator(int part) {
    return new Cursor<T>(part);
  }

  private int indexOf(HashNode<K, V> node) {
    for (int i = 0; i < size; i++) {
      if (nodes[i] == node) {
        return i;
      }
    }
    return -1;
  }

  private final class Cursor<T> implements Iterator<T> {
    private final int part;
    private Stamp expected = currentStamp();
    private int remaining = size;
    private HashNode<K, V> last;

    Cursor(int part) {
      this.part = part;
    }

    public boolean hasNext() {
      return remaining > 0;
    }

    public T next() {
      if (expected != stamp) {
        throw expected.failure();
      }
      if (remaining == 0) {
        throw new NoSuchElementException();
      }
      last = (HashNode<K, V>) nodes[size - remaining--];
      return (T) part(last, part);
    }

    public void remove() {
      if (last == null) {
        throw new IllegalStateException();
      }
      if (expected != stamp) {
        throw expected.failure();
      }
      unlink(last);
      last = null;
      expected = currentStamp();
    }
  }
}
