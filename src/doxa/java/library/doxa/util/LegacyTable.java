package doxa.util;

import java.util.Enumeration;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

/** The table of Hashtable: of any length, with new nodes in front, and read from its end. */
public final class LegacyTable<K, V> extends BucketTable<K, V> {
  private final float loadFactor;

  public LegacyTable(int capacity, float loadFactor) {
    if (capacity < 0) {
      throw new IllegalArgumentException("Illegal Capacity: " + capacity);
    }
    if (!(loadFactor > 0)) {
      throw new IllegalArgumentException("Illegal Load: " + loadFactor);
    }
    this.loadFactor = loadFactor;
    buckets = new HashNode[Math.max(capacity, 1)];
  }

  int bucketOf(int hash, int capacity) {
    return (hash & Integer.MAX_VALUE) % capacity;
  }

  boolean allowsNull() {
    return false;
  }

  void link(HashNode<K, V> added, boolean isComputed) {
    HashNode<K, V>[] old = buckets;
    if (size >= (int) (old.length * loadFactor)) {
      buckets = new HashNode[old.length * 2 + 1];
      for (int i = old.length - 1; i >= 0; i--) {
        for (HashNode<K, V> node = old[i]; node != null;) {
          HashNode<K, V> next = node.next;
          node.next = null;
          place(node, true);
          node = next;
        }
      }
    }
    place(added, true);
    changed(1);
  }

  void unlink(HashNode<K, V> node) {
    super.unlink(node);
    node.value = null;
  }

  public Table<K, V> copy() {
    LegacyTable<K, V> copy = new LegacyTable<K, V>(buckets.length, loadFactor);
    for (Object node : nodes()) {
      copy.place(((HashNode<K, V>) node).copy(), false);
    }
    copy.size = size;
    return copy;
  }

  /** Its views have no forEach of their own. */
  void walkParts(Consumer<Object> action, int part) {
    this.<Object>iterator(part).forEachRemaining(action);
  }

  <T> Iterator<T> placedIterator(int part) {
    return new Cursor<T>(part);
  }

  private final class Cursor<T> implements Iterator<T>, Enumeration<T> {
    private final int part;
    private final HashNode<K, V>[] walked = buckets;
    /** Of an empty table Java gives an iterator that knows nothing of the table. */
    private final boolean isDetached = size == 0;
    private final String name = isDetached ? null : "Hashtable Enumerator";
    private Stamp expected = currentStamp();
    private int bucket = isDetached ? 0 : buckets.length;
    private HashNode<K, V> following;
    private HashNode<K, V> last;

    Cursor(int part) {
      this.part = part;
    }

    public boolean hasMoreElements() {
      while (following == null && bucket > 0) {
        following = walked[--bucket];
      }
      return following != null;
    }

    public T nextElement() {
      if (!hasMoreElements()) {
        throw new NoSuchElementException(name);
      }
      last = following;
      following = last.next;
      return (T) part(last, part);
    }

    public boolean hasNext() {
      return hasMoreElements();
    }

    public T next() {
      if (expected != stamp && !isDetached) {
        throw expected.failure();
      }
      return nextElement();
    }

    public void remove() {
      if (last == null) {
        throw new IllegalStateException(name);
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
