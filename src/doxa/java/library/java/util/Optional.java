package java.util;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

public final class Optional<T> {
  private final T value;

  private Optional(T value) {
    this.value = value;
  }

  public static <T> Optional<T> empty() {
    return (Optional<T>) Empty.INSTANCE;
  }

  public static <T> Optional<T> of(T value) {
    return new Optional<T>(Objects.requireNonNull(value));
  }

  public static <T> Optional<T> ofNullable(T value) {
    return value == null ? Optional.<T>empty() : new Optional<T>(value);
  }

  public boolean isPresent() {
    return value != null;
  }

  public boolean isEmpty() {
    return value == null;
  }

  public T get() {
    if (value == null) {
      throw new NoSuchElementException("No value present");
    }
    return value;
  }

  public T orElse(T other) {
    return value != null ? value : other;
  }

  public T orElseGet(Supplier<? extends T> other) {
    return value != null ? value : other.get();
  }

  public T orElseThrow() {
    return get();
  }

  public <X extends Throwable> T orElseThrow(Supplier<? extends X> failure) throws X {
    if (value == null) {
      throw failure.get();
    }
    return value;
  }

  public void ifPresent(Consumer<? super T> action) {
    if (value != null) {
      action.accept(value);
    }
  }

  public void ifPresentOrElse(Consumer<? super T> action, Runnable otherwise) {
    if (value != null) {
      action.accept(value);
    } else {
      otherwise.run();
    }
  }

  public Optional<T> filter(Predicate<? super T> test) {
    Objects.requireNonNull(test);
    return value == null || test.test(value) ? this : Optional.<T>empty();
  }

  public <U> Optional<U> map(Function<? super T, ? extends U> change) {
    Objects.requireNonNull(change);
    return Optional.<U>ofNullable(value == null ? null : change.apply(value));
  }

  public <U> Optional<U> flatMap(Function<? super T, ? extends Optional<? extends U>> change) {
    Objects.requireNonNull(change);
    Object result = value == null ? this : change.apply(value);
    return (Optional<U>) Objects.requireNonNull(result);
  }

  public Optional<T> or(Supplier<? extends Optional<? extends T>> other) {
    Objects.requireNonNull(other);
    Object result = value != null ? this : other.get();
    return (Optional<T>) Objects.requireNonNull(result);
  }

  public Stream<T> stream() {
    return Stream.<T>ofNullable(value);
  }

  public boolean equals(Object other) {
    return other instanceof Optional && Objects.equals(value, ((Optional<?>) other).value);
  }

  public int hashCode() {
    return Objects.hashCode(value);
  }

  public String toString() {
    return value == null ? "Optional.empty" : "Optional[" + value + "]";
  }

  /** Programs compare it with ==. */
  private static final class Empty {
    static final Object INSTANCE = new Optional<Object>(null);
  }
}
