package java.util;

import doxa.util.Slots;
import java.util.function.Consumer;

public class LinkedList<E> extends SlotList<E> implements List<E>, Deque<E> {
  public LinkedList() {}

  public LinkedList(Collection<? extends E> other) {
    addAll(other);
  }

  public boolean addAll(Collection<? extends E> other) {
    return addAll(size, other);
  }

  public void addFirst(E item) {
    insertSlot(0, item);
  }

  public void addLast(E item) {
    insertSlot(size, item);
  }

  public boolean offer(E item) {
    return add(item);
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

  public E getFirst() {
    return (E) items[checkFilled(0)];
  }

  public E getLast() {
    return (E) items[checkFilled(size - 1)];
  }

  public E element() {
    return getFirst();
  }

  public E peek() {
    return (E) items[0];
  }

  public E peekFirst() {
    return (E) items[0];
  }

  public E peekLast() {
    return size == 0 ? null : (E) items[size - 1];
  }

  public E removeFirst() {
    return removeSlot(checkFilled(0));
  }

  public E removeLast() {
    return removeSlot(checkFilled(size - 1));
  }

  public E remove() {
    return removeFirst();
  }

  public E pop() {
    return removeFirst();
  }

  public E poll() {
    return size == 0 ? null : removeSlot(0);
  }

  public E pollFirst() {
    return size == 0 ? null : removeSlot(0);
  }

  public E pollLast() {
    return size == 0 ? null : removeSlot(size - 1);
  }

  public boolean removeFirstOccurrence(Object item) {
    return remove(item);
  }

  public boolean removeLastOccurrence(Object item) {
    int index = Slots.lastIndexOf(items, size, item);
    if (index >= 0) {
      removeSlot(index);
    }
    return index >= 0;
  }

  public Iterator<E> iterator() {
    return listIterator();
  }

  public ListIterator<E> listIterator(int index) {
    checkPosition(index, size);
    return new LinkCursor<E>(this, index);
  }

  public Iterator<E> descendingIterator() {
    ListIterator<E> cursor = new LinkCursor<E>(this, size);
    return new Iterator<E>() {
      public boolean hasNext() {
        return cursor.hasPrevious();
      }

      public E next() {
        return cursor.previous();
      }

      public void remove() {
        cursor.remove();
      }
    };
  }

  boolean insertSlots(int index, Object[] added) {
    return added.length > 0 && super.insertSlots(index, added);
  }

  RuntimeException noItemAt(int index) {
    return outOfBounds(index, size);
  }

  private int checkFilled(int index) {
    if (size == 0) {
      throw new NoSuchElementException();
    }
    return index;
  }

  /** Unlike ArrayList's, it calls nothing that a subclass can override. */
  private static final class LinkCursor<E> extends SlotList.Cursor<E> {
    private final LinkedList<E> links;

    LinkCursor(LinkedList<E> links, int index) {
      super(links, index);
      this.links = links;
    }

    public boolean hasNext() {
      return index < links.size;
    }

    public void remove() {
      check();
      checkLast();
      links.removeSlot(last);
      index = last;
      changed();
    }

    public void set(E item) {
      checkLast();
      links.items[last] = item;
    }

    public void add(E item) {
      check();
      links.insertSlot(index++, item);
      changed();
    }

    public void forEachRemaining(Consumer<? super E> action) {
      super.forEachRemaining(action);
      check();
    }
  }
}
