package doxa.util;

import doxa.lang.Arrays;

/**
 * Arrays whose length depends only on how many items they hold: it is the least power of two, from
 * LEAST on, that is enough. The rest is null.
 */
public final class Slots {
  public static final int LEAST = 4;

  private Slots() {}

  public static Object[] fitted(Object[] items, int size) {
    int capacity = LEAST;
    while (capacity < size) {
      capacity *= 2;
    }
    return capacity == items.length ? items : (Object[]) Arrays.resized(items, capacity);
  }

  public static Object[] with(Object[] items, int size, int index, Object item) {
    Object[] result = size < items.length ? items : (Object[]) Arrays.resized(items, size * 2);
    if (index < size) {
      System.copyArray(result, index, result, index + 1, size - index);
    }
    result[index] = item;
    return result;
  }

  public static Object[] without(Object[] items, int size, int index) {
    int left = size - 1;
    if (index < left) {
      System.copyArray(items, index + 1, items, index, left - index);
    }
    items[left] = null;
    return left >= LEAST && left * 2 == items.length ? (Object[]) Arrays.resized(items, left)
                                                     : items;
  }

  public static Object[] without(Object[] items, int size, int from, int to) {
    int left = size - (to - from);
    System.copyArray(items, to, items, from, size - to);
    for (int i = left; i < size; i++) {
      items[i] = null;
    }
    return fitted(items, left);
  }

  /** An Object[], whatever the type of the items' array. */
  public static Object[] copy(Object[] items, int size) {
    Object[] copy = new Object[size];
    System.copyArray(items, 0, copy, 0, size);
    return copy;
  }

  public static int indexOf(Object[] items, int from, int size, Object item) {
    for (int i = from; i < size; i++) {
      if (item == null ? items[i] == null : item.equals(items[i])) {
        return i;
      }
    }
    return -1;
  }

  public static int lastIndexOf(Object[] items, int size, Object item) {
    for (int i = size - 1; i >= 0; i--) {
      if (item == null ? items[i] == null : item.equals(items[i])) {
        return i;
      }
    }
    return -1;
  }

  /** As Collection.toArray(target). */
  public static <T> T[] into(Object[] items, int size, T[] target) {
    T[] result = target.length < size ? (T[]) Arrays.resized(target, size) : target;
    System.copyArray(items, 0, result, 0, size);
    if (result.length > size) {
      result[size] = null;
    }
    return result;
  }
}
