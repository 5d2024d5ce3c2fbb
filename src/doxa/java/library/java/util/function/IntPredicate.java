package java.util.function;

import java.util.Objects;

public interface IntPredicate {
  boolean test(int value);

  default IntPredicate and(IntPredicate other) {
    Objects.requireNonNull(other);
    return (int value) -> test(value) && other.test(value);
  }

  default IntPredicate or(IntPredicate other) {
    Objects.requireNonNull(other);
    return (int value) -> test(value) || other.test(value);
  }

  default IntPredicate negate() {
    return (int value) -> !test(value);
  }
}
