package java.util.stream;

import doxa.util.Pipeline;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

public interface Stream<T> {
  Stream<T> filter(Predicate<? super T> test);

  <R> Stream<R> map(Function<? super T, ? extends R> change);

  IntStream mapToInt(ToIntFunction<? super T> change);

  LongStream mapToLong(ToLongFunction<? super T> change);

  DoubleStream mapToDouble(ToDoubleFunction<? super T> change);

  Stream<T> peek(Consumer<? super T> action);

  <R> Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>> change);

  Stream<T> distinct();

  Stream<T> sorted();

  Stream<T> sorted(Comparator<? super T> order);

  Stream<T> limit(long count);

  Stream<T> skip(long count);

  Stream<T> takeWhile(Predicate<? super T> test);

  Stream<T> dropWhile(Predicate<? super T> test);

  void forEach(Consumer<? super T> action);

  void forEachOrdered(Consumer<? super T> action);

  List<T> toList();

  Object[] toArray();

  <A> A[] toArray(IntFunction<A[]> maker);

  T reduce(T start, BinaryOperator<T> combine);

  <U> U reduce(U start, BiFunction<U, ? super T, U> add, BinaryOperator<U> combine);

  Optional<T> reduce(BinaryOperator<T> combine);

  <R> R collect(Supplier<R> maker, BiConsumer<R, ? super T> add, BiConsumer<R, R> combine);

  <R, A> R collect(Collector<? super T, A, R> collector);

  Optional<T> min(Comparator<? super T> order);

  Optional<T> max(Comparator<? super T> order);

  long count();

  boolean anyMatch(Predicate<? super T> test);

  boolean allMatch(Predicate<? super T> test);

  boolean noneMatch(Predicate<? super T> test);

  Optional<T> findFirst();

  Optional<T> findAny();

  static <T> Stream<T> empty() {
    return Pipeline.<T>ofArray(new Object[0]);
  }

  static <T> Stream<T> of(T item) {
    return Pipeline.<T>ofArray(new Object[] {item});
  }

  static <T> Stream<T> of(T... items) {
    return Pipeline.<T>ofArray(items);
  }

  static <T> Stream<T> ofNullable(T item) {
    return item == null ? Stream.<T>empty() : Pipeline.<T>ofArray(new Object[] {item});
  }

  static <T> Stream<T> iterate(T first, UnaryOperator<T> step) {
    return Stream.<T>iterate(first, (T item) -> true, step);
  }

  static <T> Stream<T> iterate(T first, Predicate<? super T> goesOn, UnaryOperator<T> step) {
    Objects.requireNonNull(goesOn);
    Objects.requireNonNull(step);
    return Pipeline.<T>iterate(first, goesOn, step);
  }

  static <T> Stream<T> generate(Supplier<? extends T> source) {
    Objects.requireNonNull(source);
    return Pipeline.<T>generate(source);
  }

  static <T> Stream<T> concat(Stream<? extends T> a, Stream<? extends T> b) {
    return Pipeline.<T>concat((Stream<T>) a, (Stream<T>) b);
  }
}
