package java.util;

import doxa.util.Stamp;

/** Iterates over any list by its indices. */
class ListCursor<E> implements ListIterator<E> {
  final AbstractList<E> list;
  Stamp stamp;
  int index;
  int last = -1;

  ListCursor(AbstractList<E> list, int index) {
    this.list = list;
    this.index = index;
    stamp = list.currentStamp();
  }

  public boolean hasNext() {
    return list.goesOnAt(index);
  }

  public boolean hasPrevious() {
    return index != 0;
  }

  public int nextIndex() {
    return index;
  }

  public int previousIndex() {
    return index - 1;
  }

  public E next() {
    E item = visit(index);
    index++;
    return item;
  }

  public E previous() {
    E item = visit(index - 1);
    index--;
    return item;
  }

  E visit(int at) {
    check();
    try {
      E item = list.get(at);
      last = at;
      return item;
    } catch (IndexOutOfBoundsException e) {
      throw list instanceof SubList ? new NoSuchElementException() : new NoSuchElementException(e);
    }
  }

  public void remove() {
    checkLast();
    list.remove(last);
    index = last;
    changed();
  }

  public void set(E item) {
    checkLast();
    list.set(last, item);
  }

  public void add(E item) {
    check();
    list.add(index, item);
    index++;
    changed();
  }

  final void changed() {
    last = -1;
    stamp = list.currentStamp();
  }

  void checkLast() {
    if (last < 0) {
      throw new IllegalStateException();
    }
    check();
  }

  final void check() {
    if (stamp != list.currentStamp()) {
      throw stamp.failure();
    }
  }
}
