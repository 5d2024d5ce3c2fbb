package doxa.util;

import doxa.lang.Hashing;
import doxa.lang.Model;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;

/** The table of HashMap and HashSet. It has no buckets while none of them would be used. */
public final class HashMapTable<K, V> extends BucketTable<K, V> {
  private static final int DEFAULT_CAPACITY = 16;
  private static final int LONGEST_CHAIN = 8;
  private static final int LEAST_CAPACITY_FOR_TREES = 64;

  private final float loadFactor;
  /** Zero until Java would make its array. Until then the threshold is the capacity to make. */
  private int capacity;
  private int threshold;

  public HashMapTable() {
    loadFactor = 0.75f;
  }

  public HashMapTable(int wanted, float loadFactor) {
    checkSizing(wanted, loadFactor);
    this.loadFactor = loadFactor;
    threshold = powerOfTwo(wanted);
  }

  static void checkSizing(int wanted, float loadFactor) {
    if (wanted < 0) {
      throw new IllegalArgumentException("Illegal initial capacity: " + wanted);
    }
    if (!(loadFactor > 0)) {
      throw new IllegalArgumentException("Illegal load factor: " + loadFactor);
    }
  }

  static int powerOfTwo(int least) {
    if (least > 1 << 24) {
      throw Model.unsupported("a hash table of this capacity");
    }
    int power = 1;
    while (power < least) {
      power *= 2;
    }
    return power;
  }

  /** For a set, which cannot tell a new table from an emptied one. */
  public HashMapTable<K, V> started() {
    if (capacity == 0) {
      grow();
    }
    return this;
  }

  private void grow() {
    int before = capacity;
    capacity = before > 0 ? powerOfTwo(before * 2) : threshold > 0 ? threshold : DEFAULT_CAPACITY;
    threshold =
        before >= DEFAULT_CAPACITY && threshold > 0 ? threshold * 2 : (int) (capacity * loadFactor);
    HashNode<K, V>[] old = buckets;
    if (old == null) {
      return;
    }
    buckets = new HashNode[capacity];
    for (HashNode<K, V> first : old) {
      for (HashNode<K, V> node = first; node != null;) {
        HashNode<K, V> next = node.next;
        node.next = null;
        place(node, false);
        node = next;
      }
    }
  }

  /** The usual case is spelled out, since each call is interpreted. */
  HashNode<K, V> find(Object key, long hash) {
    int low = (int) hash;
    if (low != hash || buckets == null) {
      return super.find(key, hash);
    }
    HashNode<K, V> node = buckets[(low ^ low >>> 16) & capacity - 1];
    while (node != null && (node.hash != low || node.key != key && !node.holds(key))) {
      node = node.next;
    }
    return node;
  }

  void link(HashNode<K, V> node, boolean isComputed) {
    int bucket = (node.hash ^ node.hash >>> 16) & capacity - 1;
    if (buckets != null && buckets[bucket] == null && size < threshold
        && !(node instanceof IdentityNode)) {
      buckets[bucket] = node;
      changed(1);
      return;
    }
    if (buckets == null) {
      started();
      buckets = node instanceof IdentityNode ? null : new HashNode[capacity];
    }
    if (place(node, isComputed) > (isComputed ? LONGEST_CHAIN - 1 : LONGEST_CHAIN)) {
      if (capacity < LEAST_CAPACITY_FOR_TREES) {
        grow();
      } else {
        hasTree = true;
      }
    }
    changed(1);
    if (size > threshold && !isComputed) {
      grow();
    }
  }

  void unlink(HashNode<K, V> node) {
    super.unlink(node);
    if (size == 0) {
      buckets = null;
    }
  }

  public void clear() {
    buckets = null;
    super.clear();
  }

  void beforeCompute() {
    if (capacity == 0 || size > threshold) {
      if (stamp != null && size > 0) {
        stamp.isDoubtful = true;
        stamp = null;
      }
      grow();
    }
  }

  void beforePutAll(int count) {
    if (capacity == 0 && count > 0) {
      threshold = Math.max(threshold, powerOfTwo((int) (count / loadFactor + 1.0f)));
    }
    while (capacity > 0 && count > threshold) {
      grow();
    }
  }

  /** Of an open order, all that shows here is that among the keys of one bucket. */
  public <T> Iterator<T> toAdd(Collection<T> source, int part) {
    Object[] items = AnyOrder.items(source);
    if (items == null) {
      return source.iterator();
    }
    started();
    int[] places = new int[items.length];
    for (int i = 0; i < items.length; i++) {
      long hash = Hashing.of(part == KEYS ? items[i] : ((Map.Entry<?, ?>) items[i]).getKey());
      places[i] = hash == (int) hash ? bucketOf((int) hash, capacity) : -1 - i;
    }
    int[] rivals = new int[items.length];
    for (int i = 0; i < items.length; i++) {
      int count = 0;
      for (int j = i; j < items.length; j++) {
        if (places[j] == places[i]) {
          rivals[count++] = j;
        }
      }
      int taken = count == 1 ? i : rivals[Model.choose(count)];
      Object item = items[taken];
      items[taken] = items[i];
      items[i] = item;
    }
    return new ArrayIterator<T>(items);
  }

  public Table<K, V> copy() {
    checkOrder();
    HashMapTable<K, V> copy = new HashMapTable<K, V>(0, loadFactor);
    copy.threshold = 0;
    copy.beforePutAll(size);
    for (Object node : nodes()) {
      copy.add(((HashNode<K, V>) node).key, Hashing.of(((HashNode<K, V>) node).key),
          ((HashNode<K, V>) node).value, false);
    }
    return copy;
  }

  boolean failsFast() {
    return true;
  }

  void changedInWalk(HashNode<K, V>[] walked) {
    if (buckets != walked && size > 0) {
      throw Stamp.doubt();
    }
    if (size == 0) {
      for (int i = 0; i < walked.length; i++) {
        walked[i] = null;
      }
    }
  }

  <T> Iterator<T> placedIterator(int part) {
    return new Cursor<T>(part);
  }

  private final class Cursor<T> implements Iterator<T> {
    private final int part;
    private Stamp expected = currentStamp();
    private int remaining = size;
    private int bucket;
    private HashNode<K, V> following;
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
      HashNode<K, V> node = following;
      if (node == null) {
        HashNode<K, V>[] all = buckets;
        int at = bucket;
        while (node == null) {
          node = all[at++];
        }
        bucket = at;
      }
      remaining--;
      following = node.next;
      last = node;
      return (T) (part == KEYS ? node.key : part == VALUES ? node.value : node);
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
