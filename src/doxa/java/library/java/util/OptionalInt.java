package java.util;

import java.util.function.IntConsumer;

public final class OptionalInt {
  private final Optional<Integer> boxed;

  private OptionalInt(Optional<Integer> boxed) {
    this.boxed = boxed;
  }

  public static OptionalInt empty() {
    return new OptionalInt(Optional.<Integer>empty());
  }

  public static OptionalInt of(int value) {
    return new OptionalInt(Optional.<Integer>of(value));
  }

  public boolean isPresent() {
    return boxed.isPresent();
  }

  public boolean isEmpty() {
    return boxed.isEmpty();
  }

  public int getAsInt() {
    return boxed.get();
  }

  public int orElse(int other) {
    return isPresent() ? getAsInt() : other;
  }

  public int orElseThrow() {
    return getAsInt();
  }

  public void ifPresent(IntConsumer action) {
    if (isPresent()) {
      action.accept(getAsInt());
    }
  }

  public boolean equals(Object other) {
    return other instanceof OptionalInt && boxed.equals(((OptionalInt) other).boxed);
  }

  public int hashCode() {
    return boxed.hashCode();
  }

  public String toString() {
    return isPresent() ? "OptionalInt[" + boxed.get() + "]" : "OptionalInt.empty";
  }
}
