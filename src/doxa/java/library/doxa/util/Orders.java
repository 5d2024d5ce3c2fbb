package doxa.util;

import doxa.lang.Model;
import java.util.Comparator;
import java.util.Objects;

/** Comparing and sorting. A null comparator is the natural order. */
public final class Orders {
  /** Below this length Java sorts by binary insertion alone. */
  private static final int SHORT = 32;

  private Orders() {}

  public static int compare(Comparator<?> order, Object a, Object b) {
    return order == null ? ((Comparable<Object>) a).compareTo(b)
                         : ((Comparator<Object>) order).compare(a, b);
  }

  public static <T> Comparator<T> reversed(Comparator<T> order) {
    if (order instanceof Reversed) {
      Comparator<T> inner = ((Reversed<T>) order).order;
      return inner == null ? new Natural<T>() : inner;
    }
    return new Reversed<T>(order instanceof Natural ? null : order);
  }

  /**
   * Stable. A short range is sorted by the very comparisons that Java makes, so that even an order
   * that contradicts itself gives Java's result. A long one is not, so such an order is refused.
   */
  public static void sort(Object[] items, int from, int to, Comparator<?> order) {
    mergeSort(items, from, to, order);
    for (int i = from + 1; to - from >= SHORT && i < to; i++) {
      int sign = Integer.signum(compare(order, items[i], items[i - 1]));
      if (sign < 0 || sign != -Integer.signum(compare(order, items[i - 1], items[i]))) {
        throw Model.unsupported("sorting 32 or more items by an order that contradicts itself");
      }
    }
  }

  private static void mergeSort(Object[] items, int from, int to, Comparator<?> order) {
    if (to - from < SHORT) {
      insertionSort(items, from, to, order);
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(items, from, middle, order);
    mergeSort(items, middle, to, order);
    Object[] left = new Object[middle - from];
    System.copyArray(items, from, left, 0, left.length);
    int right = middle;
    int taken = 0;
    for (int at = from; taken < left.length; at++) {
      boolean isRight = right < to && compare(order, items[right], left[taken]) < 0;
      items[at] = isRight ? items[right++] : left[taken++];
    }
  }

  private static void insertionSort(Object[] items, int from, int to, Comparator<?> order) {
    if (to - from < 2) {
      return;
    }
    boolean falls = compare(order, items[from + 1], items[from]) < 0;
    int sorted = from + 2;
    while (sorted < to && (compare(order, items[sorted], items[sorted - 1]) < 0) == falls) {
      sorted++;
    }
    for (int i = from, j = sorted - 1; falls && i < j; i++, j--) {
      Object item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    for (; sorted < to; sorted++) {
      Object item = items[sorted];
      int low = from;
      int high = sorted;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (compare(order, item, items[middle]) < 0) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      System.copyArray(items, low, items, low + 1, sorted - low);
      items[low] = item;
    }
  }

  public static final class Natural<T> implements Comparator<T> {
    public int compare(T a, T b) {
      return ((Comparable<Object>) a).compareTo(b);
    }

    public boolean equals(Object other) {
      return other instanceof Natural;
    }
  }

  private static final class Reversed<T> implements Comparator<T> {
    private final Comparator<T> order;

    Reversed(Comparator<T> order) {
      this.order = order;
    }

    public int compare(T a, T b) {
      return Orders.compare(order, b, a);
    }

    public boolean equals(Object other) {
      return other instanceof Reversed && Objects.equals(order, ((Reversed<?>) other).order);
    }
  }

  public static final class WithNulls<T> implements Comparator<T> {
    private final Comparator<T> order;
    private final int signOfNull;

    public WithNulls(Comparator<T> order, int signOfNull) {
      this.order = order;
      this.signOfNull = signOfNull;
    }

    public int compare(T a, T b) {
      if (a == null || b == null) {
        return a == b ? 0 : a == null ? signOfNull : -signOfNull;
      }
      return order == null ? 0 : order.compare(a, b);
    }

    public Comparator<T> thenComparing(Comparator<? super T> next) {
      Comparator<T> second = (Comparator<T>) Objects.requireNonNull(next);
      return new WithNulls<T>(order == null ? second : order.thenComparing(second), signOfNull);
    }

    public Comparator<T> reversed() {
      return new WithNulls<T>(order == null ? null : order.reversed(), -signOfNull);
    }
  }
}
