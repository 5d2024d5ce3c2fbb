package java.util.concurrent;

import doxa.lang.Atomic;
import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.PriorityQueue;

public class PriorityBlockingQueue<E> extends AbstractQueue<E>
    implements BlockingQueue<E>, Serializable {
  private final PriorityQueue<E> items;

  public PriorityBlockingQueue() {
    this(11);
  }

  public PriorityBlockingQueue(int capacity) {
    this(capacity, null);
  }

  public PriorityBlockingQueue(int capacity, Comparator<? super E> order) {
    items = new PriorityQueue<E>(capacity, order);
  }

  public int size() {
    return items.size();
  }

  public int remainingCapacity() {
    return Integer.MAX_VALUE;
  }

  public void put(E item) {
    offer(item);
  }

  @Atomic
  public boolean offer(E item) {
    return items.offer(item);
  }

  public E peek() {
    return items.peek();
  }

  @Atomic
  public E poll() {
    return items.poll();
  }

  @Atomic
  public boolean remove(Object item) {
    return items.remove(item);
  }

  /** Over a copy. */
  public Iterator<E> iterator() {
    Iterator<E> copy = new ArrayList<E>(items).iterator();
    return new Iterator<E>() {
      private E last;

      public boolean hasNext() {
        return copy.hasNext();
      }

      public E next() {
        last = copy.next();
        return last;
      }

      @Atomic
      public void remove() {
        copy.remove();
        Iterator<E> rest = items.iterator();
        while (rest.hasNext()) {
          if (rest.next() == last) {
            rest.remove();
            return;
          }
        }
      }
    };
  }
}
