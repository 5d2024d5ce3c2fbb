package java.util;

import doxa.lang.Weak;
import doxa.util.Stamp;

public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
  @Weak Stamp stamp;

  protected AbstractList() {}

  public abstract E get(int index);

  public boolean add(E item) {
    add(size(), item);
    return true;
  }

  public void add(int index, E item) {
    throw new UnsupportedOperationException();
  }

  public E set(int index, E item) {
    throw new UnsupportedOperationException();
  }

  public E remove(int index) {
    throw new UnsupportedOperationException();
  }

  public int indexOf(Object item) {
    for (ListIterator<E> items = listIterator(); items.hasNext();) {
      if (item == null ? items.next() == null : item.equals(items.next())) {
        return items.previousIndex();
      }
    }
    return -1;
  }

  public int lastIndexOf(Object item) {
    for (ListIterator<E> items = listIterator(size()); items.hasPrevious();) {
      if (item == null ? items.previous() == null : item.equals(items.previous())) {
        return items.nextIndex();
      }
    }
    return -1;
  }

  public void clear() {
    removeRange(0, size());
  }

  protected void removeRange(int from, int to) {
    ListIterator<E> items = listIterator(from);
    for (int i = from; i < to; i++) {
      items.next();
      items.remove();
    }
  }

  public boolean addAll(int index, Collection<? extends E> other) {
    checkPosition(index, size());
    int at = index;
    for (E item : other) {
      add(at++, item);
    }
    return at != index;
  }

  public Iterator<E> iterator() {
    return new ListCursor<E>(this, 0);
  }

  public ListIterator<E> listIterator() {
    return listIterator(0);
  }

  public ListIterator<E> listIterator(int index) {
    checkPosition(index, size());
    return new ListCursor<E>(this, index);
  }

  public List<E> subList(int from, int to) {
    SubList.checkRange(from, to, size());
    return new SubList<E>(this, from, to - from);
  }

  public boolean equals(Object other) {
    if (other == this) {
      return true;
    }
    if (!(other instanceof List)) {
      return false;
    }
    Iterator<E> own = listIterator();
    Iterator<?> theirs = ((List<?>) other).listIterator();
    while (own.hasNext() && theirs.hasNext()) {
      Object item = own.next();
      Object their = theirs.next();
      if (item == null ? their != null : !item.equals(their)) {
        return false;
      }
    }
    return !own.hasNext() && !theirs.hasNext();
  }

  public int hashCode() {
    int hash = 1;
    for (Object item : this) {
      hash = hash * 31 + Objects.hashCode(item);
    }
    return hash;
  }

  Stamp currentStamp() {
    if (stamp == null) {
      stamp = new Stamp();
    }
    return stamp;
  }

  /** Lists differ in what hasNext() says once they have shrunk below an iterator. */
  boolean goesOnAt(int index) {
    return index != size();
  }

  static void checkPosition(int index, int size) {
    if (index < 0 || index > size) {
      throw outOfBounds(index, size);
    }
  }

  static RuntimeException outOfBounds(int index, int size) {
    return new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
  }
}
