package java.util;

import doxa.util.Slots;
import java.io.Serializable;
import java.util.function.Consumer;

/** What ArrayList, Vector and LinkedList share. They differ in corners, not in form. */
abstract class SlotList<E> extends AbstractList<E> implements Cloneable, Serializable {
  Object[] items = new Object[Slots.LEAST];
  int size;

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public E get(int index) {
    if (index < 0 || index >= size) {
      throw noItemAt(index);
    }
    return (E) items[index];
  }

  public E set(int index, E item) {
    if (index < 0 || index >= size) {
      throw noItemAt(index);
    }
    E old = (E) items[index];
    items[index] = item;
    return old;
  }

  public boolean add(E item) {
    if (size == items.length) {
      items = (Object[]) doxa.lang.Arrays.resized(items, size * 2);
    }
    items[size++] = item;
    stamp = null;
    return true;
  }

  public void add(int index, E item) {
    checkPosition(index, size);
    insertSlot(index, item);
  }

  public E remove(int index) {
    if (index < 0 || index >= size) {
      throw noItemAt(index);
    }
    return removeSlot(index);
  }

  public boolean remove(Object item) {
    int index = Slots.indexOf(items, 0, size, item);
    if (index >= 0) {
      removeSlot(index);
    }
    return index >= 0;
  }

  public boolean contains(Object item) {
    return indexOf(item) >= 0;
  }

  public int indexOf(Object item) {
    return Slots.indexOf(items, 0, size, item);
  }

  public int lastIndexOf(Object item) {
    return Slots.lastIndexOf(items, size, item);
  }

  public void clear() {
    if (size > 0) {
      items = new Object[Slots.LEAST];
    }
    size = 0;
    stamp = null;
  }

  public boolean addAll(Collection<? extends E> other) {
    return insertSlots(size, other.toArray());
  }

  public boolean addAll(int index, Collection<? extends E> other) {
    checkPosition(index, size);
    return insertSlots(index, other.toArray());
  }

  public Object[] toArray() {
    return Slots.copy(items, size);
  }

  public <T> T[] toArray(T[] target) {
    return Slots.into(items, size, target);
  }

  public Iterator<E> iterator() {
    return new Cursor<E>(this, 0);
  }

  public ListIterator<E> listIterator(int index) {
    checkPosition(index, size);
    return new Cursor<E>(this, index);
  }

  public Object clone() {
    try {
      SlotList<E> copy = (SlotList<E>) super.clone();
      copy.items = items.clone();
      copy.stamp = null;
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  abstract RuntimeException noItemAt(int index);

  final void insertSlot(int index, E item) {
    items = Slots.with(items, size++, index, item);
    stamp = null;
  }

  final E removeSlot(int index) {
    E item = (E) items[index];
    items = Slots.without(items, size--, index);
    stamp = null;
    return item;
  }

  boolean insertSlots(int index, Object[] added) {
    items = Slots.fitted(items, size + added.length);
    System.copyArray(items, index, items, index + added.length, size - index);
    System.copyArray(added, 0, items, index, added.length);
    size += added.length;
    stamp = null;
    return added.length > 0;
  }

  final void removeSlots(int from, int to) {
    items = Slots.without(items, size, from, to);
    size -= to - from;
    stamp = null;
  }

  static class Cursor<E> extends ListCursor<E> {
    private final SlotList<E> slots;

    Cursor(SlotList<E> slots, int index) {
      super(slots, index);
      this.slots = slots;
    }

    public boolean hasNext() {
      return index != slots.size;
    }

    public E next() {
      if (stamp != slots.stamp || index >= slots.size) {
        visit(index);
      }
      last = index;
      return (E) slots.items[index++];
    }

    E visit(int at) {
      check();
      if (at < 0 || at >= slots.size) {
        throw new NoSuchElementException();
      }
      last = at;
      return (E) slots.items[at];
    }

    public void forEachRemaining(Consumer<? super E> action) {
      Objects.requireNonNull(action);
      while (index < slots.size) {
        action.accept(next());
        check();
      }
    }
  }
}
