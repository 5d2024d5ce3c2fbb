package java.util;

import doxa.util.Orders;
import doxa.util.Stamp;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A binary heap laid out as Java's is, since iteration and ties show the layout. */
public class PriorityQueue<E> extends AbstractQueue<E> implements Serializable {
  private final ArrayList<E> heap = new ArrayList<E>();
  private final Comparator<? super E> order;

  public PriorityQueue() {
    order = null;
  }

  public PriorityQueue(int capacity) {
    this(capacity, null);
  }

  public PriorityQueue(Comparator<? super E> order) {
    this.order = order;
  }

  public PriorityQueue(int capacity, Comparator<? super E> order) {
    if (capacity < 1) {
      throw new IllegalArgumentException();
    }
    this.order = order;
  }

  public PriorityQueue(Collection<? extends E> other) {
    order = other instanceof SortedSet   ? ((SortedSet<E>) other).comparator()
        : other instanceof PriorityQueue ? ((PriorityQueue<E>) other).comparator()
                                         : null;
    for (Object item : other.toArray()) {
      heap.add((E) Objects.requireNonNull(item));
    }
    if (!(other instanceof SortedSet) && other.getClass() != PriorityQueue.class) {
      heapify();
    }
  }

  public Comparator<? super E> comparator() {
    return order;
  }

  public int size() {
    return heap.size;
  }

  public boolean add(E item) {
    return offer(item);
  }

  public boolean offer(E item) {
    Objects.requireNonNull(item);
    heap.stamp = null;
    // The first comparison may throw, and the queue must not have grown by then.
    Object key = order == null ? (Comparable<?>) item : item;
    int at = heap.size;
    int parent = (at - 1) >> 1;
    boolean rises = at > 0 && Orders.compare(order, key, heap.items[parent]) < 0;
    heap.add(rises ? (E) heap.items[parent] : item);
    if (rises) {
      siftUp(parent, item);
    }
    return true;
  }

  public E peek() {
    return (E) heap.items[0];
  }

  public E poll() {
    E first = (E) heap.items[0];
    if (first != null) {
      removeAt(0);
    }
    return first;
  }

  public boolean contains(Object item) {
    return heap.contains(item);
  }

  public boolean remove(Object item) {
    int index = heap.indexOf(item);
    if (index >= 0) {
      removeAt(index);
    }
    return index >= 0;
  }

  public void clear() {
    heap.clear();
  }

  public Object[] toArray() {
    return heap.toArray();
  }

  public Iterator<E> iterator() {
    return new Cursor();
  }

  public void forEach(Consumer<? super E> action) {
    Objects.requireNonNull(action);
    Stamp before = heap.currentStamp();
    for (int i = 0; i < heap.size; i++) {
      action.accept((E) heap.items[i]);
      if (heap.stamp != before) {
        throw Stamp.doubt();
      }
    }
  }

  public boolean removeIf(Predicate<? super E> test) {
    return sift(Objects.requireNonNull(test));
  }

  public boolean removeAll(Collection<?> other) {
    Objects.requireNonNull(other);
    return sift((E item) -> other.contains(item));
  }

  public boolean retainAll(Collection<?> other) {
    Objects.requireNonNull(other);
    return sift((E item) -> !other.contains(item));
  }

  private boolean sift(Predicate<? super E> test) {
    boolean changed = heap.removeIf(test);
    heap.stamp = null;
    if (changed) {
      heapify();
    }
    return changed;
  }

  private void heapify() {
    for (int i = heap.size / 2 - 1; i >= 0; i--) {
      siftDown(i, heap.items[i]);
    }
  }

  /** The item that filled the gap, if it has moved to before it. */
  private E removeAt(int index) {
    E filler = heap.removeSlot(heap.size - 1);
    if (index == heap.size) {
      return null;
    }
    siftDown(index, filler);
    if (heap.items[index] != filler) {
      return null;
    }
    siftUp(index, filler);
    return heap.items[index] == filler ? null : filler;
  }

  private void siftUp(int from, Object item) {
    Object[] items = heap.items;
    int at = from;
    for (; at > 0 && Orders.compare(order, item, items[(at - 1) / 2]) < 0; at = (at - 1) / 2) {
      items[at] = items[(at - 1) / 2];
    }
    items[at] = item;
  }

  private void siftDown(int from, Object item) {
    Object[] items = heap.items;
    int at = from;
    for (int child = at * 2 + 1; child < heap.size; child = at * 2 + 1) {
      if (child + 1 < heap.size && Orders.compare(order, items[child], items[child + 1]) > 0) {
        child++;
      }
      if (Orders.compare(order, item, items[child]) <= 0) {
        break;
      }
      items[at] = items[child];
      at = child;
    }
    items[at] = item;
  }

  private final class Cursor implements Iterator<E> {
    /** Items that a removal has moved behind the cursor. They come last. */
    private final LinkedList<E> missed = new LinkedList<E>();
    private Stamp expected = heap.currentStamp();
    private int index;
    private E last;
    private boolean isLastMissed;

    public boolean hasNext() {
      return index < heap.size || !missed.isEmpty();
    }

    public E next() {
      check();
      isLastMissed = index >= heap.size;
      last = isLastMissed ? missed.remove() : heap.get(index++);
      return last;
    }

    public void remove() {
      check();
      if (last == null) {
        throw new IllegalStateException();
      }
      if (isLastMissed) {
        int at = 0;
        while (heap.items[at] != last) {
          at++;
        }
        removeAt(at);
      } else {
        E moved = removeAt(index - 1);
        if (moved == null) {
          index--;
        } else {
          missed.add(moved);
        }
      }
      last = null;
      expected = heap.currentStamp();
    }

    private void check() {
      if (expected != heap.stamp) {
        throw expected.failure();
      }
    }
  }
}
