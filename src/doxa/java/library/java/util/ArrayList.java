package java.util;

import doxa.lang.Model;

public class ArrayList<E> extends RandomAccessList<E> implements List<E> {
  public ArrayList() {}

  public ArrayList(int capacity) {
    checkCapacity(capacity);
  }

  public ArrayList(Collection<? extends E> other) {
    insertSlots(0, other.toArray());
  }

  public boolean removeAll(Collection<?> other) {
    return keepIf(other, false);
  }

  public boolean retainAll(Collection<?> other) {
    return keepIf(other, true);
  }

  protected void removeRange(int from, int to) {
    if (from < 0 || from > to || to > size) {
      throw Model.unsupported("ArrayList.removeRange out of bounds");
    }
    removeSlots(from, to);
  }

  RuntimeException noItemAt(int index) {
    return new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + size);
  }

  /** In place, since the other may be a view of this list, and may throw half way. */
  private boolean keepIf(Collection<?> other, boolean isMember) {
    Objects.requireNonNull(other);
    int kept = 0;
    int read = 0;
    try {
      for (; read < size; read++) {
        if (other.contains(items[read]) == isMember) {
          items[kept++] = items[read];
        }
      }
    } finally {
      if (kept < read) {
        removeSlots(kept, read);
      }
    }
    return kept < read;
  }
}
