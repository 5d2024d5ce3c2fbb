package cartago;

public class OpFeedbackParam<T> {
  private T value;

  public void set(T given) {
    value = given;
  }

  public T get() {
    return value;
  }

  @Override
  public String toString() {
    return "cartago.OpFeedbackParam";
  }
}
