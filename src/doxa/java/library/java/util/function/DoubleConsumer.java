package java.util.function;

import java.util.Objects;

public interface DoubleConsumer {
  void accept(double value);

  default DoubleConsumer andThen(DoubleConsumer after) {
    Objects.requireNonNull(after);
    return (double value) -> {
      accept(value);
      after.accept(value);
    };
  }
}
