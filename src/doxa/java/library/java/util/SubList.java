package java.util;

import doxa.util.Stamp;

final class SubList<E> extends AbstractList<E> {
  private final AbstractList<E> parent;
  private final int offset;
  private int size;
  private Stamp expected;

  SubList(AbstractList<E> parent, int offset, int size) {
    this.parent = parent;
    this.offset = offset;
    this.size = size;
    expected = parent.currentStamp();
  }

  static void checkRange(int from, int to, int size) {
    if (from < 0) {
      throw new IndexOutOfBoundsException("fromIndex = " + from);
    }
    if (to > size) {
      throw new IndexOutOfBoundsException("toIndex = " + to);
    }
    if (from > to) {
      throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    }
  }

  public int size() {
    check();
    return size;
  }

  public E get(int index) {
    return parent.get(place(index));
  }

  public E set(int index, E item) {
    return parent.set(place(index), item);
  }

  public void add(int index, E item) {
    checkPosition(index, size);
    check();
    parent.add(offset + index, item);
    changed(1);
  }

  public E remove(int index) {
    E item = parent.remove(place(index));
    changed(-1);
    return item;
  }

  protected void removeRange(int from, int to) {
    check();
    parent.removeRange(offset + from, offset + to);
    changed(from - to);
  }

  public boolean addAll(Collection<? extends E> other) {
    return addAll(size, other);
  }

  public boolean addAll(int index, Collection<? extends E> other) {
    checkPosition(index, size);
    int count = other.size();
    if (count > 0) {
      check();
      parent.addAll(offset + index, other);
      changed(count);
    }
    return count > 0;
  }

  public Iterator<E> iterator() {
    return listIterator();
  }

  Stamp currentStamp() {
    return parent.currentStamp();
  }

  boolean goesOnAt(int index) {
    return index != size;
  }

  private int place(int index) {
    Objects.checkIndex(index, size);
    check();
    return offset + index;
  }

  private void check() {
    if (expected != currentStamp()) {
      throw expected.failure();
    }
  }

  private void changed(int growth) {
    size += growth;
    expected = currentStamp();
  }
}
