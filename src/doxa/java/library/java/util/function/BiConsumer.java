package java.util.function;

import java.util.Objects;

public interface BiConsumer<T, U> {
  void accept(T a, U b);

  default BiConsumer<T, U> andThen(BiConsumer<? super T, ? super U> after) {
    Objects.requireNonNull(after);
    return (T a, U b) -> {
      accept(a, b);
      after.accept(a, b);
    };
  }
}
