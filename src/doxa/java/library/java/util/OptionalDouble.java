package java.util;

import java.util.function.DoubleConsumer;

public final class OptionalDouble {
  private final Optional<Double> boxed;

  private OptionalDouble(Optional<Double> boxed) {
    this.boxed = boxed;
  }

  public static OptionalDouble empty() {
    return new OptionalDouble(Optional.<Double>empty());
  }

  public static OptionalDouble of(double value) {
    return new OptionalDouble(Optional.<Double>of(value));
  }

  public boolean isPresent() {
    return boxed.isPresent();
  }

  public boolean isEmpty() {
    return boxed.isEmpty();
  }

  public double getAsDouble() {
    return boxed.get();
  }

  public double orElse(double other) {
    return isPresent() ? getAsDouble() : other;
  }

  public double orElseThrow() {
    return getAsDouble();
  }

  public void ifPresent(DoubleConsumer action) {
    if (isPresent()) {
      action.accept(getAsDouble());
    }
  }

  public boolean equals(Object other) {
    return other instanceof OptionalDouble && boxed.equals(((OptionalDouble) other).boxed);
  }

  public int hashCode() {
    return boxed.hashCode();
  }

  public String toString() {
    return isPresent() ? "OptionalDouble[" + boxed.get() + "]" : "OptionalDouble.empty";
  }
}
