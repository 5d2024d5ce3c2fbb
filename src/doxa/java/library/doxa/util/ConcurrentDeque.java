package doxa.util;

import java.util.AbstractQueue;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.Objects;

/** A deque for several threads. To change it while it is traversed is unsupported. */
public abstract class ConcurrentDeque<E> extends AbstractQueue<E> implements Deque<E> {
  private final LinkedList<E> items = new LinkedList<E>();

  protected boolean hasRoom() {
    return true;
  }

  private boolean admits(E item) {
    Objects.requireNonNull(item);
    return hasRoom();
  }

  public void addFirst(E item) {
    if (!offerFirst(item)) {
      throw new IllegalStateException("Deque full");
    }
  }

  public void addLast(E item) {
    if (!offerLast(item)) {
      throw new IllegalStateException("Deque full");
    }
  }

  public boolean add(E item) {
    addLast(item);
    return true;
  }

  public boolean offer(E item) {
    return offerLast(item);
  }

  public boolean offerFirst(E item) {
    return admits(item) && items.offerFirst(item);
  }

  public boolean offerLast(E item) {
    return admits(item) && items.offerLast(item);
  }

  public void push(E item) {
    addFirst(item);
  }

  public int size() {
    return items.size();
  }

  public E removeFirst() {
    return items.removeFirst();
  }

  public E removeLast() {
    return items.removeLast();
  }

  public E poll() {
    return items.poll();
  }

  public E pollFirst() {
    return items.pollFirst();
  }

  public E pollLast() {
    return items.pollLast();
  }

  public E getFirst() {
    return items.getFirst();
  }

  public E getLast() {
    return items.getLast();
  }

  public E peek() {
    return items.peek();
  }

  public E peekFirst() {
    return items.peekFirst();
  }

  public E peekLast() {
    return items.peekLast();
  }

  public E pop() {
    return items.pop();
  }

  public boolean removeFirstOccurrence(Object item) {
    return items.removeFirstOccurrence(item);
  }

  public boolean removeLastOccurrence(Object item) {
    return items.removeLastOccurrence(item);
  }

  public Iterator<E> iterator() {
    return guarded(items.iterator());
  }

  public Iterator<E> descendingIterator() {
    return guarded(items.descendingIterator());
  }

  private Iterator<E> guarded(Iterator<E> rest) {
    return new Iterator<E>() {
      public boolean hasNext() {
        return rest.hasNext();
      }

      public E next() {
        try {
          return rest.next();
        } catch (ConcurrentModificationException changed) {
          throw Stamp.doubt();
        }
      }

      public void remove() {
        try {
          rest.remove();
        } catch (ConcurrentModificationException changed) {
          throw Stamp.doubt();
        }
      }
    };
  }
}
