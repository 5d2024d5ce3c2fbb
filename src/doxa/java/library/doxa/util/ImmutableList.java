package doxa.util;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.ListIterator;
import java.util.Objects;
import java.util.RandomAccess;

/** What List.of and Stream.toList give. */
public final class ImmutableList<E> extends UnmodifiableList<E> implements RandomAccess {
  private final boolean allowsNull;
  private final boolean isRange;

  public ImmutableList(List<E> items, boolean allowsNull, boolean isRange) {
    super(items);
    this.allowsNull = allowsNull;
    this.isRange = isRange;
  }

  public static <E> List<E> of(Object[] items) {
    List<E> list = new ArrayList<E>();
    for (Object item : items) {
      list.add((E) Objects.requireNonNull(item));
    }
    return new ImmutableList<E>(list, false, false);
  }

  /** Whether List.copyOf gives this very list. */
  public boolean isOwnCopy() {
    return !allowsNull && !isRange;
  }

  public E get(int index) {
    int size = size();
    if (index >= 0 && index < size || isRange) {
      return super.get(index);
    }
    if (!allowsNull && (size == 1 || size == 2)) {
      throw outOfBounds(index);
    }
    throw new ArrayIndexOutOfBoundsException(
        "Index " + index + " out of bounds for length " + size);
  }

  public boolean contains(Object item) {
    return indexOf(item) >= 0;
  }

  public boolean containsAll(Collection<?> other) {
    for (Object item : other) {
      if (!contains(item)) {
        return false;
      }
    }
    return true;
  }

  public int indexOf(Object item) {
    return super.indexOf(allowsNull ? item : Objects.requireNonNull(item));
  }

  public int lastIndexOf(Object item) {
    return super.lastIndexOf(allowsNull ? item : Objects.requireNonNull(item));
  }

  public ListIterator<E> listIterator(int index) {
    if (index < 0 || index > size()) {
      throw outOfBounds(index);
    }
    return super.listIterator(index);
  }

  public List<E> subList(int from, int to) {
    return new ImmutableList<E>(((List<E>) inner).subList(from, to), allowsNull, true);
  }

  private RuntimeException outOfBounds(int index) {
    return new IndexOutOfBoundsException("Index: " + index + " Size: " + size());
  }
}
