package java.util;

import doxa.lang.Weak;
import doxa.util.Slots;
import doxa.util.Stamp;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

public class ArrayDeque<E>
    extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {
  private Object[] items = new Object[Slots.LEAST];
  private int size;
  @Weak private Stamp stamp;

  public ArrayDeque() {}

  public ArrayDeque(int capacity) {}

  public ArrayDeque(Collection<? extends E> other) {
    appendAll(other);
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public void addFirst(E item) {
    insert(0, item);
  }

  public void addLast(E item) {
    insert(size, item);
  }

  public boolean add(E item) {
    addLast(item);
    return true;
  }

  public boolean addAll(Collection<? extends E> other) {
    int before = size;
    appendAll(other);
    return size > before;
  }

  public boolean offer(E item) {
    return offerLast(item);
  }

  public boolean offerFirst(E item) {
    addFirst(item);
    return true;
  }

  public boolean offerLast(E item) {
    addLast(item);
    return true;
  }

  public void push(E item) {
    addFirst(item);
  }

  public E peekFirst() {
    return (E) items[0];
  }

  public E peekLast() {
    return size == 0 ? null : (E) items[size - 1];
  }

  public E peek() {
    return peekFirst();
  }

  public E getFirst() {
    return present((E) items[0]);
  }

  public E getLast() {
    return present(size == 0 ? null : (E) items[size - 1]);
  }

  public E element() {
    return getFirst();
  }

  public E pollFirst() {
    return size == 0 ? null : take(0);
  }

  public E pollLast() {
    return size == 0 ? null : take(size - 1);
  }

  public E poll() {
    return pollFirst();
  }

  public E removeFirst() {
    return present(pollFirst());
  }

  public E removeLast() {
    return present(pollLast());
  }

  public E remove() {
    return removeFirst();
  }

  public E pop() {
    return removeFirst();
  }

  public boolean remove(Object item) {
    return removeFirstOccurrence(item);
  }

  public boolean removeFirstOccurrence(Object item) {
    int index = Slots.indexOf(items, 0, size, item);
    return index >= 0 && take(index) != null;
  }

  public boolean removeLastOccurrence(Object item) {
    int index = Slots.lastIndexOf(items, size, item);
    return index >= 0 && take(index) != null;
  }

  public boolean contains(Object item) {
    return Slots.indexOf(items, 0, size, item) >= 0;
  }

  public void clear() {
    items = new Object[Slots.LEAST];
    size = 0;
    stamp = null;
  }

  public boolean removeIf(Predicate<? super E> test) {
    return sift(test);
  }

  public boolean removeAll(Collection<?> other) {
    Objects.requireNonNull(other);
    return sift((E item) -> other.contains(item));
  }

  public boolean retainAll(Collection<?> other) {
    Objects.requireNonNull(other);
    return sift((E item) -> !other.contains(item));
  }

  public void forEach(Consumer<? super E> action) {
    new Cursor(0, 1).forEachRemaining(action);
  }

  public Object[] toArray() {
    return Slots.copy(items, size);
  }

  public Iterator<E> iterator() {
    return new Cursor(0, 1);
  }

  public Iterator<E> descendingIterator() {
    return new Cursor(size - 1, -1);
  }

  public ArrayDeque<E> clone() {
    try {
      ArrayDeque<E> copy = (ArrayDeque<E>) super.clone();
      copy.items = items.clone();
      copy.stamp = null;
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  private void appendAll(Collection<? extends E> other) {
    if (other == this) {
      throw Stamp.doubt();
    }
    other.forEach((E item) -> addLast(item));
  }

  private void insert(int index, E item) {
    items = Slots.with(items, size, index, Objects.requireNonNull(item));
    size++;
    stamp = null;
  }

  private E take(int index) {
    E item = (E) items[index];
    items = Slots.without(items, size--, index);
    stamp = null;
    return item;
  }

  private E present(E item) {
    if (item == null) {
      throw new NoSuchElementException();
    }
    return item;
  }

  private boolean sift(Predicate<? super E> test) {
    Objects.requireNonNull(test);
    ArrayList<E> kept = new ArrayList<E>();
    new Cursor(0, 1).forEachRemaining((E item) -> {
      if (!test.test(item)) {
        kept.add(item);
      }
    });
    if (kept.size == size) {
      return false;
    }
    items = kept.items;
    size = kept.size;
    stamp = null;
    return true;
  }

  /** Whether Java notices a change depends on where in its ring the items lie. */
  private final class Cursor implements Iterator<E> {
    private final int step;
    private int index;
    private int remaining = size;
    private int last = -1;
    private Stamp expected;

    Cursor(int index, int step) {
      this.index = index;
      this.step = step;
      follow();
    }

    public boolean hasNext() {
      return remaining > 0;
    }

    public E next() {
      if (remaining == 0) {
        throw new NoSuchElementException();
      }
      check();
      remaining--;
      last = index;
      index += step;
      return (E) items[last];
    }

    public void remove() {
      if (last < 0) {
        throw new IllegalStateException();
      }
      check();
      take(last);
      index = Math.min(index, last);
      last = -1;
      follow();
    }

    public void forEachRemaining(Consumer<? super E> action) {
      Objects.requireNonNull(action);
      while (remaining > 0) {
        action.accept(next());
        check();
      }
    }

    private void follow() {
      if (stamp == null) {
        stamp = new Stamp();
      }
      expected = stamp;
    }

    private void check() {
      if (expected != stamp) {
        throw Stamp.doubt();
      }
    }
  }
}
