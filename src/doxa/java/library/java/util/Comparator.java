package java.util;

import doxa.util.Orders;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

public interface Comparator<T> {
  int compare(T a, T b);

  default Comparator<T> reversed() {
    return Orders.reversed(this);
  }

  default Comparator<T> thenComparing(Comparator<? super T> next) {
    Objects.requireNonNull(next);
    return (T a, T b) -> {
      int first = compare(a, b);
      return first != 0 ? first : next.compare(a, b);
    };
  }

  default<U extends Comparable<? super U>> Comparator<T> thenComparing(
      Function<? super T, ? extends U> key) {
    Comparator<T> next = Comparator.<T, U>comparing(key);
    return thenComparing(next);
  }

  default<U> Comparator<T> thenComparing(
      Function<? super T, ? extends U> key, Comparator<? super U> order) {
    Comparator<T> next = Comparator.<T, U>comparing(key, order);
    return thenComparing(next);
  }

  default Comparator<T> thenComparingInt(ToIntFunction<? super T> key) {
    Comparator<T> next = Comparator.<T>comparingInt(key);
    return thenComparing(next);
  }

  default Comparator<T> thenComparingLong(ToLongFunction<? super T> key) {
    Comparator<T> next = Comparator.<T>comparingLong(key);
    return thenComparing(next);
  }

  default Comparator<T> thenComparingDouble(ToDoubleFunction<? super T> key) {
    Comparator<T> next = Comparator.<T>comparingDouble(key);
    return thenComparing(next);
  }

  static <T extends Comparable<? super T>> Comparator<T> naturalOrder() {
    return new Orders.Natural<T>();
  }

  static <T extends Comparable<? super T>> Comparator<T> reverseOrder() {
    return Orders.<T>reversed(null);
  }

  static <T> Comparator<T> nullsFirst(Comparator<? super T> order) {
    return new Orders.WithNulls<T>((Comparator<T>) order, -1);
  }

  static <T> Comparator<T> nullsLast(Comparator<? super T> order) {
    return new Orders.WithNulls<T>((Comparator<T>) order, 1);
  }

  static <T, U extends Comparable<? super U>> Comparator<T> comparing(
      Function<? super T, ? extends U> key) {
    Objects.requireNonNull(key);
    return (T a, T b) -> Orders.compare(null, key.apply(a), key.apply(b));
  }

  static <T, U> Comparator<T> comparing(
      Function<? super T, ? extends U> key, Comparator<? super U> order) {
    Objects.requireNonNull(key);
    Objects.requireNonNull(order);
    return (T a, T b) -> order.compare(key.apply(a), key.apply(b));
  }

  static <T> Comparator<T> comparingInt(ToIntFunction<? super T> key) {
    Objects.requireNonNull(key);
    return (T a, T b) -> Integer.compare(key.applyAsInt(a), key.applyAsInt(b));
  }

  static <T> Comparator<T> comparingLong(ToLongFunction<? super T> key) {
    Objects.requireNonNull(key);
    return (T a, T b) -> Long.compare(key.applyAsLong(a), key.applyAsLong(b));
  }

  static <T> Comparator<T> comparingDouble(ToDoubleFunction<? super T> key) {
    Objects.requireNonNull(key);
    return (T a, T b) -> Double.compare(key.applyAsDouble(a), key.applyAsDouble(b));
  }
}
