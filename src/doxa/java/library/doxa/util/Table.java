package doxa.util;

import doxa.lang.Hashing;
import doxa.lang.Weak;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;

/** The entries of a set or map that finds its keys by their hashes, as Hashing.of gives them. */
public abstract class Table<K, V> {
  public static final int KEYS = 0;
  public static final int VALUES = 1;
  public static final int ENTRIES = 2;

  public int size;
  @Weak Stamp stamp;

  abstract HashNode<K, V> find(Object key, long hash);

  /** Java's compute methods place a node otherwise than its put does. */
  abstract void link(HashNode<K, V> node, boolean isComputed);

  abstract void unlink(HashNode<K, V> node);

  public abstract void clear();

  public abstract <T> Iterator<T> iterator(int part);

  /** In no order that means anything. */
  abstract Object[] nodes();

  /** What clone() gives. */
  public abstract Table<K, V> copy();

  /** As forEach, which notices a change later than an iterator does. */
  abstract void walk(Consumer<HashNode<K, V>> action);

  boolean allowsNull() {
    return true;
  }

  boolean isOrderOpen() {
    return false;
  }

  void accessed(HashNode<K, V> node) {}

  void beforeCompute() {}

  void beforePutAll(int count) {}

  /** The items in the order in which to add them. */
  public <T> Iterator<T> toAdd(Collection<T> items, int part) {
    return items.iterator();
  }

  Object part(HashNode<K, V> node, int part) {
    return part == KEYS ? node.key : part == VALUES ? node.value : node;
  }

  RuntimeException changedInCompute() {
    return new ConcurrentModificationException();
  }

  final long hash(Object key) {
    if (key == null) {
      checkNull();
    }
    return Hashing.of(key);
  }

  final void checkNull() {
    if (!allowsNull()) {
      throw new NullPointerException();
    }
  }

  final HashNode<K, V> node(Object key) {
    return find(key, hash(key));
  }

  final void add(K key, long hash, V value, boolean isComputed) {
    link(hash == (int) hash ? new HashNode<K, V>((int) hash, key, value)
                            : new IdentityNode<K, V>((int) hash, key, value),
        isComputed);
  }

  public final boolean hasKey(Object key) {
    return find(key, hash(key)) != null;
  }

  public final boolean addKey(K key) {
    long hash = hash(key);
    if (find(key, hash) != null) {
      return false;
    }
    add(key, hash, null, false);
    return true;
  }

  public final boolean removeKey(Object key) {
    HashNode<K, V> node = node(key);
    if (node != null) {
      unlink(node);
    }
    return node != null;
  }

  final boolean hasValue(Object value) {
    if (value == null) {
      checkNull();
    }
    for (Object node : nodes()) {
      if (Objects.equals(value, ((HashNode<K, V>) node).value)) {
        return true;
      }
    }
    return false;
  }

  public final Object[] partsIfOrderIsOpen(int part) {
    if (!isOrderOpen()) {
      return null;
    }
    Object[] parts = nodes();
    for (int i = 0; i < parts.length; i++) {
      parts[i] = part((HashNode<K, V>) parts[i], part);
    }
    return parts;
  }

  final <T> void forEach(Consumer<? super T> action, int part) {
    Objects.requireNonNull(action);
    walkParts((Consumer<Object>) action, part);
  }

  void walkParts(Consumer<Object> action, int part) {
    walk((HashNode<K, V> node) -> action.accept(part(node, part)));
  }

  final Stamp currentStamp() {
    if (stamp == null) {
      stamp = new Stamp();
    }
    return stamp;
  }
}
