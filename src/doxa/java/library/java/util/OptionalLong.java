package java.util;

import java.util.function.LongConsumer;

public final class OptionalLong {
  private final Optional<Long> boxed;

  private OptionalLong(Optional<Long> boxed) {
    this.boxed = boxed;
  }

  public static OptionalLong empty() {
    return new OptionalLong(Optional.<Long>empty());
  }

  public static OptionalLong of(long value) {
    return new OptionalLong(Optional.<Long>of(value));
  }

  public boolean isPresent() {
    return boxed.isPresent();
  }

  public boolean isEmpty() {
    return boxed.isEmpty();
  }

  public long getAsLong() {
    return boxed.get();
  }

  public long orElse(long other) {
    return isPresent() ? getAsLong() : other;
  }

  public long orElseThrow() {
    return getAsLong();
  }

  public void ifPresent(LongConsumer action) {
    if (isPresent()) {
      action.accept(getAsLong());
    }
  }

  public boolean equals(Object other) {
    return other instanceof OptionalLong && boxed.equals(((OptionalLong) other).boxed);
  }

  public int hashCode() {
    return boxed.hashCode();
  }

  public String toString() {
    return isPresent() ? "OptionalLong[" + boxed.get() + "]" : "OptionalLong.empty";
  }
}
