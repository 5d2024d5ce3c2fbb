package java.util.concurrent.atomic;

import doxa.lang.Atomic;
import java.io.Serializable;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

public class AtomicReference<V> implements Serializable {
  private V value;

  public AtomicReference() {}

  public AtomicReference(V value) {
    this.value = value;
  }

  public final V get() {
    return value;
  }

  public final void set(V next) {
    value = next;
  }

  public final V getAndSet(V next) {
    V old = value;
    value = next;
    return old;
  }

  public final boolean compareAndSet(V expected, V next) {
    if (value != expected) {
      return false;
    }
    value = next;
    return true;
  }

  public String toString() {
    return String.valueOf(value);
  }

  @Atomic
  public final V getAndUpdate(UnaryOperator<V> change) {
    V old = value;
    while (!compareAndSet(old, change.apply(old))) {
      old = value;
    }
    return old;
  }

  @Atomic
  public final V updateAndGet(UnaryOperator<V> change) {
    getAndUpdate(change);
    return value;
  }

  public final V accumulateAndGet(V given, BinaryOperator<V> combine) {
    return updateAndGet((V old) -> combine.apply(old, given));
  }
}
