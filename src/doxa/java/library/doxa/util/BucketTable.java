package doxa.util;

import doxa.lang.Arrays;
import doxa.lang.Model;
import java.util.ConcurrentModificationException;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

/**
 * Chains of nodes in buckets, placed as Java places them. Nodes whose place differs from run to run
 * are kept apart, sorted by their stand-in hashes. While there is one, the whole order is open: it
 * is chosen as far as an iterator goes, and kept until the table changes.
 */
abstract class BucketTable<K, V> extends Table<K, V> {
  HashNode<K, V>[] buckets;
  HashNode<K, V> unplaced;
  /** Java may have made a tree of a bucket, whose order is not modelled. */
  boolean hasTree;
  private Object[] chosen;

  int bucketOf(int hash, int capacity) {
    return (hash ^ hash >>> 16) & capacity - 1;
  }

  /** Over a table whose order is not open. */
  abstract <T> Iterator<T> placedIterator(int part);

  HashNode<K, V> find(Object key, long hash) {
    int low = (int) hash;
    HashNode<K, V> node = low != hash ? unplaced
        : buckets == null             ? null
                                      : buckets[bucketOf(low, buckets.length)];
    while (node != null && (node.hash != low || !node.holds(key))) {
      node = node.next;
    }
    return node;
  }

  final void changed(int growth) {
    size += growth;
    stamp = null;
    chosen = null;
  }

  final void addUnplaced(HashNode<K, V> node) {
    if (unplaced == null || node.hash < unplaced.hash) {
      node.next = unplaced;
      unplaced = node;
      return;
    }
    HashNode<K, V> before = unplaced;
    while (before.next != null && before.next.hash <= node.hash) {
      before = before.next;
    }
    node.next = before.next;
    before.next = node;
  }

  /** Gives the new length of the chain. */
  final int place(HashNode<K, V> node, boolean isFirst) {
    if (node instanceof IdentityNode) {
      addUnplaced(node);
      return 0;
    }
    int bucket = bucketOf(node.hash, buckets.length);
    int length = 1;
    HashNode<K, V> last = null;
    for (HashNode<K, V> other = buckets[bucket]; other != null; other = other.next) {
      last = other;
      length++;
    }
    if (isFirst || last == null) {
      node.next = buckets[bucket];
      buckets[bucket] = node;
    } else {
      last.next = node;
    }
    return length;
  }

  /** The node keeps its link, which a traversal that stands on it goes on by. */
  void unlink(HashNode<K, V> node) {
    if (node instanceof IdentityNode) {
      unplaced = without(unplaced, node);
    } else {
      int bucket = bucketOf(node.hash, buckets.length);
      buckets[bucket] = without(buckets[bucket], node);
    }
    changed(-1);
    hasTree &= size > 0;
  }

  private HashNode<K, V> without(HashNode<K, V> first, HashNode<K, V> node) {
    if (first == node) {
      return node.next;
    }
    HashNode<K, V> before = first;
    while (before.next != node) {
      before = before.next;
    }
    before.next = node.next;
    return first;
  }

  public void clear() {
    for (int i = 0; buckets != null && i < buckets.length; i++) {
      buckets[i] = null;
    }
    unplaced = null;
    hasTree = false;
    changed(-size);
  }

  final Object[] nodes() {
    Object[] nodes = new Object[size];
    int count = 0;
    for (HashNode<K, V> node = unplaced; node != null; node = node.next) {
      nodes[count++] = node;
    }
    for (int i = 0; count < size; i++) {
      for (HashNode<K, V> node = buckets[i]; node != null; node = node.next) {
        nodes[count++] = node;
      }
    }
    return nodes;
  }

  final boolean isOrderOpen() {
    return unplaced != null && (chosen == null || chosen.length < size);
  }

  public final <T> Iterator<T> iterator(int part) {
    if (unplaced != null) {
      return new OpenCursor<T>(part);
    }
    checkOrder();
    return placedIterator(part);
  }

  final void checkOrder() {
    if (hasTree) {
      throw Model.unsupported("the order of a hash table in which many keys have collided");
    }
  }

  void walk(Consumer<HashNode<K, V>> action) {
    Stamp before = currentStamp();
    if (unplaced != null) {
      for (int i = 0; i < size; i++) {
        action.accept(nodeAt(i));
        if (stamp != before) {
          throw Stamp.doubt();
        }
      }
      return;
    }
    checkOrder();
    HashNode<K, V>[] walked = buckets;
    for (int i = 0; walked != null && i < walked.length; i++) {
      for (HashNode<K, V> node = walked[i]; node != null; node = node.next) {
        action.accept(node);
        if (stamp != before) {
          changedInWalk(walked);
        }
      }
    }
    if (stamp != before) {
      throw before.failure();
    }
  }

  void changedInWalk(HashNode<K, V>[] walked) {
    throw new ConcurrentModificationException();
  }

  /** Whether an iterator is sure to throw once the table has changed. */
  boolean failsFast() {
    return false;
  }

  private HashNode<K, V> nodeAt(int index) {
    int known = chosen == null ? 0 : chosen.length;
    if (index < known) {
      return (HashNode<K, V>) chosen[index];
    }
    Object[] nodes = nodes();
    if (size == 1) {
      return (HashNode<K, V>) nodes[0];
    }
    int skipped = size - known == 1 ? 0 : Model.choose(size - known);
    int at = 0;
    while (placeInOrder(nodes[at]) >= 0 || skipped-- > 0) {
      at++;
    }
    chosen = known == 0 ? new Object[1] : (Object[]) Arrays.resized(chosen, known + 1);
    chosen[known] = nodes[at];
    return (HashNode<K, V>) nodes[at];
  }

  private int placeInOrder(Object node) {
    int at = chosen == null ? -1 : chosen.length - 1;
    while (at >= 0 && chosen[at] != node) {
      at--;
    }
    return at;
  }

  private final class OpenCursor<T> implements Iterator<T>, Enumeration<T> {
    private final int part;
    private Stamp expected = currentStamp();
    private int remaining = size;
    private HashNode<K, V> last;

    OpenCursor(int part) {
      this.part = part;
    }

    public boolean hasNext() {
      if (!failsFast()) {
        check();
      }
      return remaining > 0;
    }

    public T next() {
      check();
      if (remaining == 0) {
        throw new NoSuchElementException();
      }
      last = nodeAt(size - remaining--);
      return (T) part(last, part);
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
      check();
      Object[] order = chosen;
      int at = placeInOrder(last);
      unlink(last);
      if (at >= 0 && order.length > 1) {
        System.copyArray(order, at + 1, order, at, order.length - at - 1);
        chosen = Slots.copy(order, order.length - 1);
      }
      last = null;
      expected = currentStamp();
    }

    private void check() {
      if (expected != stamp) {
        if (!failsFast()) {
          throw Stamp.doubt();
        }
        throw expected.failure();
      }
    }
  }
}
