package java.util;

import doxa.lang.Model;
import doxa.util.Slots;

public class Vector<E> extends RandomAccessList<E> implements List<E> {
  public Vector() {}

  public Vector(int capacity) {
    checkCapacity(capacity);
  }

  public Vector(int capacity, int increment) {
    checkCapacity(capacity);
  }

  public Vector(Collection<? extends E> other) {
    insertSlots(0, other.toArray());
  }

  public void addElement(E item) {
    insertSlot(size, item);
  }

  public E elementAt(int index) {
    checkElement(index);
    return (E) items[index];
  }

  public void setElementAt(E item, int index) {
    checkElement(index);
    items[index] = item;
  }

  public void removeElementAt(int index) {
    checkElement(index);
    removeSlot(index);
  }

  public void add(int index, E item) {
    insertElementAt(item, index);
  }

  public void insertElementAt(E item, int index) {
    if (index < 0) {
      throw noItemAt(index);
    }
    if (index > size) {
      throw new ArrayIndexOutOfBoundsException(index + " > " + size);
    }
    insertSlot(index, item);
  }

  public boolean addAll(int index, Collection<? extends E> other) {
    if (index < 0 || index > size) {
      throw new ArrayIndexOutOfBoundsException(index);
    }
    return insertSlots(index, other.toArray());
  }

  public E remove(int index) {
    stamp = null;
    return super.remove(index);
  }

  public boolean remove(Object item) {
    return removeElement(item);
  }

  public boolean removeElement(Object item) {
    stamp = null;
    int index = indexOf(item);
    if (index >= 0) {
      removeElementAt(index);
    }
    return index >= 0;
  }

  public void clear() {
    removeAllElements();
  }

  public void removeAllElements() {
    super.clear();
  }

  public E firstElement() {
    return (E) items[checkFilled(0)];
  }

  public E lastElement() {
    return (E) items[checkFilled(size - 1)];
  }

  public int indexOf(Object item, int from) {
    if (from < 0) {
      throw noItemAt(from);
    }
    return Slots.indexOf(items, from, size, item);
  }

  public void setSize(int wanted) {
    if (wanted < 0) {
      throw noItemAt(wanted);
    }
    if (wanted < size) {
      removeSlots(wanted, size);
    } else {
      insertSlots(size, new Object[wanted - size]);
    }
  }

  public boolean removeAll(Collection<?> other) {
    Objects.requireNonNull(other);
    return super.removeIf((E item) -> other.contains(item));
  }

  public boolean retainAll(Collection<?> other) {
    Objects.requireNonNull(other);
    return super.removeIf((E item) -> !other.contains(item));
  }

  protected void removeRange(int from, int to) {
    if (from < 0 || from > to || to > size) {
      throw Model.unsupported("Vector.removeRange out of bounds");
    }
    removeSlots(from, to);
  }

  public ListIterator<E> listIterator(int index) {
    if (index < 0 || index > size) {
      throw new IndexOutOfBoundsException("Index: " + index);
    }
    return super.listIterator(index);
  }

  public Enumeration<E> elements() {
    return new Enumeration<E>() {
      private int index;

      public boolean hasMoreElements() {
        return index < size;
      }

      public E nextElement() {
        if (index >= size) {
          throw new NoSuchElementException("Vector Enumeration");
        }
        return (E) items[index++];
      }
    };
  }

  RuntimeException noItemAt(int index) {
    if (index < 0) {
      throw Model.unsupported("a negative index of a Vector, whose message tells its capacity");
    }
    return new ArrayIndexOutOfBoundsException(index);
  }

  private void checkElement(int index) {
    if (index < 0) {
      throw noItemAt(index);
    }
    if (index >= size) {
      throw new ArrayIndexOutOfBoundsException(index + " >= " + size);
    }
  }

  private int checkFilled(int index) {
    if (size == 0) {
      throw new NoSuchElementException();
    }
    return index;
  }
}
