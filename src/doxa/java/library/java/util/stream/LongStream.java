package java.util.stream;

import doxa.lang.Model;
import doxa.util.Pipeline;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;

/** A stream of boxes in other words. */
public final class LongStream {
  private final Stream<Long> boxes;

  public LongStream(Stream<Long> boxes) {
    this.boxes = boxes;
  }

  public static LongStream empty() {
    return of();
  }

  public static LongStream of(long... items) {
    return new LongStream(Pipeline.<Long>ofArray(items));
  }

  public static LongStream iterate(long first, LongUnaryOperator step) {
    Objects.requireNonNull(step);
    return new LongStream(Stream.<Long>iterate(first, (Long item) -> step.applyAsLong(item)));
  }

  public static LongStream generate(LongSupplier source) {
    Objects.requireNonNull(source);
    return new LongStream(Stream.<Long>generate(() -> source.getAsLong()));
  }

  public static LongStream range(long from, long to) {
    return to <= from ? empty() : rangeClosed(from, to - 1);
  }

  public static LongStream rangeClosed(long from, long to) {
    long count = to < from ? 0 : to - from + 1;
    if (to >= from && count <= 0) {
      throw Model.unsupported("a range of more than Long.MAX_VALUE numbers");
    }
    return new LongStream(Pipeline.<Long>indexed(count, (long index) -> from + index, true));
  }

  public long sum() {
    return reduce(0, (long a, long b) -> a + b);
  }

  public OptionalDouble average() {
    long[] sum = new long[2];
    forEach((long item) -> {
      sum[0] += item;
      sum[1]++;
    });
    return sum[1] == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) sum[0] / sum[1]);
  }

  public DoubleStream asDoubleStream() {
    return mapToDouble((long item) -> item);
  }

  public Stream<Long> boxed() {
    return boxes.peek((Long item) -> {});
  }

  public LongStream filter(LongPredicate test) {
    return new LongStream(boxes.filter(onBoxes(test)));
  }

  public LongStream takeWhile(LongPredicate test) {
    return new LongStream(boxes.takeWhile(onBoxes(test)));
  }

  public LongStream map(LongUnaryOperator change) {
    Objects.requireNonNull(change);
    return boxes.mapToLong((Long item) -> change.applyAsLong(item));
  }

  public <R> Stream<R> mapToObj(LongFunction<? extends R> change) {
    Objects.requireNonNull(change);
    return boxes.<R>map((Long item) -> change.apply(item));
  }

  public IntStream mapToInt(LongToIntFunction change) {
    Objects.requireNonNull(change);
    return boxes.mapToInt((Long item) -> change.applyAsInt(item));
  }

  public DoubleStream mapToDouble(LongToDoubleFunction change) {
    Objects.requireNonNull(change);
    return boxes.mapToDouble((Long item) -> change.applyAsDouble(item));
  }

  public LongStream peek(LongConsumer action) {
    Objects.requireNonNull(action);
    return new LongStream(boxes.peek((Long item) -> action.accept(item)));
  }

  public LongStream distinct() {
    return new LongStream(boxes.distinct());
  }

  public LongStream sorted() {
    return new LongStream(boxes.sorted());
  }

  public LongStream limit(long count) {
    return new LongStream(boxes.limit(count));
  }

  public LongStream skip(long count) {
    return new LongStream(boxes.skip(count));
  }

  public void forEach(LongConsumer action) {
    Objects.requireNonNull(action);
    boxes.forEach((Long item) -> action.accept(item));
  }

  public long[] toArray() {
    Object[] all = boxes.toArray();
    long[] items = new long[all.length];
    for (int i = 0; i < all.length; i++) {
      items[i] = (Long) all[i];
    }
    return items;
  }

  public long reduce(long start, LongBinaryOperator combine) {
    Objects.requireNonNull(combine);
    return boxes.reduce(Long.valueOf(start), (Long a, Long b) -> combine.applyAsLong(a, b));
  }

  public OptionalLong reduce(LongBinaryOperator combine) {
    Objects.requireNonNull(combine);
    return unboxed(boxes.reduce((Long a, Long b) -> combine.applyAsLong(a, b)));
  }

  public OptionalLong min() {
    return reduce((long a, long b) -> Math.min(a, b));
  }

  public OptionalLong max() {
    return reduce((long a, long b) -> Math.max(a, b));
  }

  public long count() {
    return boxes.count();
  }

  public boolean anyMatch(LongPredicate test) {
    return boxes.anyMatch(onBoxes(test));
  }

  public boolean allMatch(LongPredicate test) {
    return boxes.allMatch(onBoxes(test));
  }

  public boolean noneMatch(LongPredicate test) {
    return boxes.noneMatch(onBoxes(test));
  }

  public OptionalLong findFirst() {
    return unboxed(boxes.findFirst());
  }

  public OptionalLong findAny() {
    return findFirst();
  }

  private static Predicate<Long> onBoxes(LongPredicate test) {
    Objects.requireNonNull(test);
    return (Long item) -> test.test(item);
  }

  private static OptionalLong unboxed(Optional<Long> box) {
    return box.isPresent() ? OptionalLong.of(box.get()) : OptionalLong.empty();
  }
}
