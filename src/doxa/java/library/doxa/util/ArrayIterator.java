package doxa.util;

import java.util.Iterator;
import java.util.NoSuchElementException;

public final class ArrayIterator<E> implements Iterator<E> {
  private final Object[] items;
  private int index;

  public ArrayIterator(Object[] items) {
    this.items = items;
  }

  public boolean hasNext() {
    return index < items.length;
  }

  public E next() {
    if (index >= items.length) {
      throw new NoSuchElementException();
    }
    return (E) items[index++];
  }
}
