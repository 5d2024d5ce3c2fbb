package doxa.util;

final class SortedRange<K, V> extends Sorted<K, V> {
  private final SortedTable<K, V> table;
  private final Sorted.Bound low;
  private final Sorted.Bound high;
  private final boolean descends;

  SortedRange(SortedTable<K, V> table, Sorted.Bound low, Sorted.Bound high, boolean descends) {
    this.table = table;
    this.low = low;
    this.high = high;
    this.descends = descends;
    if (low != null && high != null) {
      if (Orders.compare(table.order, low.key, high.key) > 0) {
        throw new IllegalArgumentException("fromKey > toKey");
      }
    } else if (low != null || high != null) {
      Object key = low != null ? low.key : high.key;
      Orders.compare(table.order, key, key);
    }
  }

  SortedTable<K, V> table() {
    return table;
  }

  int start() {
    return low == null ? 0 : table.countBelow(low.key, !low.isIncluded);
  }

  int end() {
    return high == null ? table.size : table.countBelow(high.key, high.isIncluded);
  }

  public int size() {
    return Math.max(end() - start(), 0);
  }

  boolean descends() {
    return descends;
  }

  boolean covers(Object key, boolean isIncluded) {
    return isWithin(key, low, 1, isIncluded) && isWithin(key, high, -1, isIncluded);
  }

  private boolean isWithin(Object key, Sorted.Bound bound, int side, boolean isIncluded) {
    int sign = bound == null ? side : Integer.signum(Orders.compare(table.order, key, bound.key));
    return sign == side || sign == 0 && (bound.isIncluded || !isIncluded);
  }

  Sorted<K, V> narrowed(Sorted.Bound lower, Sorted.Bound upper, boolean isDescending) {
    return new SortedRange<K, V>(
        table, lower == null ? low : lower, upper == null ? high : upper, isDescending);
  }

  int indexOf(Object key) {
    return covers(key, true) ? table.indexOf(key) : -1;
  }

  int placeFor(K key) {
    if (!covers(key, true)) {
      throw new IllegalArgumentException("key out of range");
    }
    return table.placeFor(key);
  }

  void clear() {
    int start = start();
    for (int count = size(); count > 0; count--) {
      table.removeAt(start);
    }
  }
}
