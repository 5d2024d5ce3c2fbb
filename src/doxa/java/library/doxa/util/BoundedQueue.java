package doxa.util;

import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.Iterator;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A blocking queue that gives its items in the order in which they came. */
public abstract class BoundedQueue<E> extends AbstractQueue<E>
    implements BlockingQueue<E>, Serializable {
  private final Queue<E> items = new ConcurrentLinkedQueue<E>();
  private final int capacity;

  protected BoundedQueue(int capacity) {
    if (capacity <= 0) {
      throw new IllegalArgumentException();
    }
    this.capacity = capacity;
  }

  public int size() {
    return items.size();
  }

  public int remainingCapacity() {
    return capacity - items.size();
  }

  public boolean offer(E item) {
    Objects.requireNonNull(item);
    return items.size() < capacity && items.offer(item);
  }

  public E peek() {
    return items.peek();
  }

  public E poll() {
    return items.poll();
  }

  public Iterator<E> iterator() {
    return items.iterator();
  }
}
