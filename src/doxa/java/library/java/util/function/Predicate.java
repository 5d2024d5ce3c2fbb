package java.util.function;

import java.util.Objects;

public interface Predicate<T> {
  boolean test(T value);

  default Predicate<T> and(Predicate<? super T> other) {
    Objects.requireNonNull(other);
    return (T value) -> test(value) && other.test(value);
  }

  default Predicate<T> or(Predicate<? super T> other) {
    Objects.requireNonNull(other);
    return (T value) -> test(value) || other.test(value);
  }

  default Predicate<T> negate() {
    return (T value) -> !test(value);
  }

  static <T> Predicate<T> not(Predicate<? super T> predicate) {
    return (Predicate<T>) Objects.requireNonNull(predicate).negate();
  }

  static <T> Predicate<T> isEqual(Object target) {
    return (T value) -> target == null ? value == null : target.equals(value);
  }
}
