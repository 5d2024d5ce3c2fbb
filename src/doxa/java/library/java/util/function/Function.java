package java.util.function;

import java.util.Objects;

public interface Function<T, R> {
  R apply(T value);

  default<V> Function<T, V> andThen(Function<? super R, ? extends V> after) {
    Objects.requireNonNull(after);
    return (T value) -> after.apply(apply(value));
  }

  default<V> Function<V, R> compose(Function<? super V, ? extends T> before) {
    Objects.requireNonNull(before);
    return (V value) -> apply(before.apply(value));
  }

  static <T> Function<T, T> identity() {
    return (T value) -> value;
  }
}
