package doxa.util;

import doxa.lang.Model;
import java.util.AbstractMap;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

/** The table of ConcurrentHashMap and Properties, whose iterators go on through changes. */
public final class ConcurrentTable<K, V> extends BucketTable<K, V> {
  private static final int LONGEST_CHAIN = 7;

  /** Zero for the default, and once there are buckets. */
  private int firstCapacity;

  public ConcurrentTable() {}

  public ConcurrentTable(int wanted, float loadFactor, int threads) {
    if (!(loadFactor > 0) || wanted < 0 || threads <= 0) {
      throw new IllegalArgumentException();
    }
    firstCapacity = HashMapTable.powerOfTwo((int) (1.0 + Math.max(wanted, threads) / loadFactor));
  }

  boolean allowsNull() {
    return false;
  }

  private void start(int capacity) {
    buckets = new HashNode[capacity];
    firstCapacity = 0;
  }

  private int threshold() {
    return buckets.length - buckets.length / 4;
  }

  void beforeCompute() {
    if (buckets == null) {
      start(firstCapacity > 0 ? firstCapacity : 16);
    }
  }

  void beforePutAll(int count) {
    int wanted = HashMapTable.powerOfTwo(count + count / 2 + 1);
    if (buckets == null) {
      start(Math.max(firstCapacity, wanted));
    }
    while (threshold() < wanted) {
      grow();
    }
  }

  void link(HashNode<K, V> node, boolean isComputed) {
    beforeCompute();
    hasTree |= place(node, false) > LONGEST_CHAIN;
    changed(1);
    while (size >= threshold()) {
      grow();
    }
  }

  /** The last run of a chain that stays together keeps its order. The rest go in front of it. */
  private void grow() {
    HashNode<K, V>[] old = buckets;
    int capacity = old.length * 2;
    buckets = new HashNode[capacity];
    for (HashNode<K, V> first : old) {
      HashNode<K, V> run = first;
      for (HashNode<K, V> node = first; node != null; node = node.next) {
        if (bucketOf(node.hash, capacity) != bucketOf(run.hash, capacity)) {
          run = node;
        }
      }
      if (run != null) {
        buckets[bucketOf(run.hash, capacity)] = run;
      }
      for (HashNode<K, V> node = first; node != run; node = node.next) {
        place(node.copy(), true);
      }
    }
  }

  RuntimeException changedInCompute() {
    throw Model.unsupported("changing a ConcurrentHashMap while it computes a value");
  }

  public Table<K, V> copy() {
    throw Model.unsupported("Properties.clone");
  }

  Object part(HashNode<K, V> node, int part) {
    return part == ENTRIES ? new Copied(node.key, node.value) : super.part(node, part);
  }

  void walk(Consumer<HashNode<K, V>> action) {
    if (unplaced != null) {
      super.walk(action);
      return;
    }
    for (Cursor<K> cursor = new Cursor<K>(KEYS); cursor.hasNext(); cursor.advance()) {
      action.accept(cursor.following);
    }
  }

  <T> Iterator<T> placedIterator(int part) {
    return new Cursor<T>(part);
  }

  /** An entry that has the value of its time, and writes through by its key. */
  private final class Copied extends AbstractMap.SimpleEntry<K, V> {
    Copied(K key, V value) {
      super(key, value);
    }

    public V setValue(V value) {
      new TableMap<K, V>(ConcurrentTable.this).put(getKey(), value);
      return super.setValue(value);
    }
  }

  private final class Cursor<T> implements Iterator<T>, Enumeration<T> {
    private final int part;
    private final HashNode<K, V>[] walked = buckets;
    private int bucket;
    private HashNode<K, V> following;
    private K last;

    Cursor(int part) {
      this.part = part;
      if (walked != null) {
        advance();
      }
    }

    void advance() {
      if (walked != buckets || unplaced != null) {
        throw Stamp.doubt();
      }
      checkOrder();
      following = following == null ? null : following.next;
      while (following == null && bucket < walked.length) {
        following = walked[bucket++];
      }
    }

    public boolean hasNext() {
      return following != null;
    }

    public T next() {
      HashNode<K, V> node = following;
      if (node == null) {
        throw new NoSuchElementException();
      }
      last = node.key;
      advance();
      return (T) part(node, part);
    }

    public boolean hasMoreElements() {
      return hasNext();
    }

    public T nextElement() {
      return next();
    }

    public void remove() {
      if (last == null) {
        throw new IllegalStateException();
      }
      removeKey(last);
      last = null;
    }
  }
}
