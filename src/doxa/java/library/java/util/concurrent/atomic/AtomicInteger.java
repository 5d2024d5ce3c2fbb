package java.util.concurrent.atomic;

import doxa.lang.Atomic;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

public class AtomicInteger extends Number {
  private int value;

  public AtomicInteger() {}

  public AtomicInteger(int value) {
    this.value = value;
  }

  public final int get() {
    return value;
  }

  public final void set(int next) {
    value = next;
  }

  public final int getAndSet(int next) {
    int old = value;
    value = next;
    return old;
  }

  public final boolean compareAndSet(int expected, int next) {
    if (value != expected) {
      return false;
    }
    value = next;
    return true;
  }

  public String toString() {
    return String.valueOf(value);
  }

  public final int addAndGet(int amount) {
    value += amount;
    return value;
  }

  public final int getAndAdd(int amount) {
    return getAndSet(value + amount);
  }

  public final int incrementAndGet() {
    return ++value;
  }

  public final int getAndIncrement() {
    return value++;
  }

  public final int decrementAndGet() {
    return --value;
  }

  public final int getAndDecrement() {
    return value--;
  }

  public int intValue() {
    return value;
  }

  public long longValue() {
    return value;
  }

  public float floatValue() {
    return value;
  }

  public double doubleValue() {
    return value;
  }

  @Atomic
  public final int getAndUpdate(IntUnaryOperator change) {
    int old = value;
    while (!compareAndSet(old, change.applyAsInt(old))) {
      old = value;
    }
    return old;
  }

  @Atomic
  public final int updateAndGet(IntUnaryOperator change) {
    getAndUpdate(change);
    return value;
  }

  public final int accumulateAndGet(int given, IntBinaryOperator combine) {
    return updateAndGet((int old) -> combine.applyAsInt(old, given));
  }
}
