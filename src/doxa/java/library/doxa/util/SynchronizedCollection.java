package doxa.util;

import java.io.Serializable;
import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Each call holds a lock: that of this object, or of the one of which it is a view. */
public class SynchronizedCollection<E> implements Collection<E>, AnyOrder, Serializable {
  final Collection<E> inner;
  final Object lock;

  public SynchronizedCollection(Collection<E> inner, Object whole) {
    this.inner = Objects.requireNonNull(inner);
    this.lock = whole == null ? this : whole;
  }

  public Iterator<E> iterator() {
    return inner.iterator();
  }

  public Stream<E> stream() {
    return inner.stream();
  }

  public Object[] itemsIfOrderIsOpen() {
    return AnyOrder.items(inner);
  }

  public int size() {
    synchronized (lock) {
      return inner.size();
    }
  }

  public boolean isEmpty() {
    synchronized (lock) {
      return inner.isEmpty();
    }
  }

  public boolean contains(Object item) {
    synchronized (lock) {
      return inner.contains(item);
    }
  }

  public boolean containsAll(Collection<?> other) {
    synchronized (lock) {
      return inner.containsAll(other);
    }
  }

  public Object[] toArray() {
    synchronized (lock) {
      return inner.toArray();
    }
  }

  public <T> T[] toArray(T[] target) {
    synchronized (lock) {
      return inner.toArray(target);
    }
  }

  public boolean add(E item) {
    synchronized (lock) {
      return inner.add(item);
    }
  }

  public boolean addAll(Collection<? extends E> other) {
    synchronized (lock) {
      return inner.addAll(other);
    }
  }

  public boolean remove(Object item) {
    synchronized (lock) {
      return inner.remove(item);
    }
  }

  public boolean removeAll(Collection<?> other) {
    synchronized (lock) {
      return inner.removeAll(other);
    }
  }

  public boolean removeIf(Predicate<? super E> test) {
    synchronized (lock) {
      return inner.removeIf(test);
    }
  }

  public boolean retainAll(Collection<?> other) {
    synchronized (lock) {
      return inner.retainAll(other);
    }
  }

  public void clear() {
    synchronized (lock) {
      inner.clear();
    }
  }

  public void forEach(Consumer<? super E> action) {
    synchronized (lock) {
      inner.forEach(action);
    }
  }

  public String toString() {
    synchronized (lock) {
      return inner.toString();
    }
  }
}
