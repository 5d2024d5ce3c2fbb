package java.util.stream;

import doxa.util.Pipeline;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;

/** A stream of boxes in other words. */
public final class IntStream {
  private final Stream<Integer> boxes;

  public IntStream(Stream<Integer> boxes) {
    this.boxes = boxes;
  }

  public static IntStream empty() {
    return of();
  }

  public static IntStream of(int... items) {
    return new IntStream(Pipeline.<Integer>ofArray(items));
  }

  public static IntStream iterate(int first, IntUnaryOperator step) {
    Objects.requireNonNull(step);
    return new IntStream(Stream.<Integer>iterate(first, (Integer item) -> step.applyAsInt(item)));
  }

  public static IntStream generate(IntSupplier source) {
    Objects.requireNonNull(source);
    return new IntStream(Stream.<Integer>generate(() -> source.getAsInt()));
  }

  public static IntStream range(int from, int to) {
    return to <= from ? empty() : rangeClosed(from, to - 1);
  }

  public static IntStream rangeClosed(int from, int to) {
    long count = to < from ? 0 : (long) to - from + 1;

    return new IntStream(
        Pipeline.<Integer>indexed(count, (long index) -> from + (int) index, true));
  }

  public int sum() {
    return reduce(0, (int a, int b) -> a + b);
  }

  public OptionalDouble average() {
    long[] sum = new long[2];
    forEach((int item) -> {
      sum[0] += item;
      sum[1]++;
    });
    return sum[1] == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) sum[0] / sum[1]);
  }

  public DoubleStream asDoubleStream() {
    return mapToDouble((int item) -> item);
  }

  public Stream<Integer> boxed() {
    return boxes.peek((Integer item) -> {});
  }

  public IntStream filter(IntPredicate test) {
    return new IntStream(boxes.filter(onBoxes(test)));
  }

  public IntStream takeWhile(IntPredicate test) {
    return new IntStream(boxes.takeWhile(onBoxes(test)));
  }

  public IntStream map(IntUnaryOperator change) {
    Objects.requireNonNull(change);
    return boxes.mapToInt((Integer item) -> change.applyAsInt(item));
  }

  public <R> Stream<R> mapToObj(IntFunction<? extends R> change) {
    Objects.requireNonNull(change);
    return boxes.<R>map((Integer item) -> change.apply(item));
  }

  public LongStream mapToLong(IntToLongFunction change) {
    Objects.requireNonNull(change);
    return boxes.mapToLong((Integer item) -> change.applyAsLong(item));
  }

  public DoubleStream mapToDouble(IntToDoubleFunction change) {
    Objects.requireNonNull(change);
    return boxes.mapToDouble((Integer item) -> change.applyAsDouble(item));
  }

  public IntStream peek(IntConsumer action) {
    Objects.requireNonNull(action);
    return new IntStream(boxes.peek((Integer item) -> action.accept(item)));
  }

  public IntStream distinct() {
    return new IntStream(boxes.distinct());
  }

  public IntStream sorted() {
    return new IntStream(boxes.sorted());
  }

  public IntStream limit(long count) {
    return new IntStream(boxes.limit(count));
  }

  public IntStream skip(long count) {
    return new IntStream(boxes.skip(count));
  }

  public void forEach(IntConsumer action) {
    Objects.requireNonNull(action);
    boxes.forEach((Integer item) -> action.accept(item));
  }

  public int[] toArray() {
    Object[] all = boxes.toArray();
    int[] items = new int[all.length];
    for (int i = 0; i < all.length; i++) {
      items[i] = (Integer) all[i];
    }
    return items;
  }

  public int reduce(int start, IntBinaryOperator combine) {
    Objects.requireNonNull(combine);
    return boxes.reduce(Integer.valueOf(start), (Integer a, Integer b) -> combine.applyAsInt(a, b));
  }

  public OptionalInt reduce(IntBinaryOperator combine) {
    Objects.requireNonNull(combine);
    return unboxed(boxes.reduce((Integer a, Integer b) -> combine.applyAsInt(a, b)));
  }

  public OptionalInt min() {
    return reduce((int a, int b) -> Math.min(a, b));
  }

  public OptionalInt max() {
    return reduce((int a, int b) -> Math.max(a, b));
  }

  public long count() {
    return boxes.count();
  }

  public boolean anyMatch(IntPredicate test) {
    return boxes.anyMatch(onBoxes(test));
  }

  public boolean allMatch(IntPredicate test) {
    return boxes.allMatch(onBoxes(test));
  }

  public boolean noneMatch(IntPredicate test) {
    return boxes.noneMatch(onBoxes(test));
  }

  public OptionalInt findFirst() {
    return unboxed(boxes.findFirst());
  }

  public OptionalInt findAny() {
    return findFirst();
  }

  private static Predicate<Integer> onBoxes(IntPredicate test) {
    Objects.requireNonNull(test);
    return (Integer item) -> test.test(item);
  }

  private static OptionalInt unboxed(Optional<Integer> box) {
    return box.isPresent() ? OptionalInt.of(box.get()) : OptionalInt.empty();
  }
}
