package java.util.function;

public interface UnaryOperator<T> extends Function<T, T> {
  static <T> UnaryOperator<T> identity() {
    return (T value) -> value;
  }
}
