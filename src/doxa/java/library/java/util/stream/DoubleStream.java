package java.util.stream;

import doxa.util.Pipeline;
import doxa.util.Sum;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;

/** A stream of boxes in other words. */
public final class DoubleStream {
  private final Stream<Double> boxes;

  public DoubleStream(Stream<Double> boxes) {
    this.boxes = boxes;
  }

  public static DoubleStream empty() {
    return of();
  }

  public static DoubleStream of(double... items) {
    return new DoubleStream(Pipeline.<Double>ofArray(items));
  }

  public static DoubleStream iterate(double first, DoubleUnaryOperator step) {
    Objects.requireNonNull(step);
    return new DoubleStream(
        Stream.<Double>iterate(first, (Double item) -> step.applyAsDouble(item)));
  }

  public static DoubleStream generate(DoubleSupplier source) {
    Objects.requireNonNull(source);
    return new DoubleStream(Stream.<Double>generate(() -> source.getAsDouble()));
  }

  private Sum addUp() {
    Sum sum = new Sum();
    forEach((double item) -> sum.add(item));
    return sum;
  }

  public double sum() {
    return addUp().total();
  }

  public OptionalDouble average() {
    Sum sum = addUp();
    return sum.count() == 0 ? OptionalDouble.empty() : OptionalDouble.of(sum.total() / sum.count());
  }

  public Stream<Double> boxed() {
    return boxes.peek((Double item) -> {});
  }

  public DoubleStream filter(DoublePredicate test) {
    return new DoubleStream(boxes.filter(onBoxes(test)));
  }

  public DoubleStream takeWhile(DoublePredicate test) {
    return new DoubleStream(boxes.takeWhile(onBoxes(test)));
  }

  public DoubleStream map(DoubleUnaryOperator change) {
    Objects.requireNonNull(change);
    return boxes.mapToDouble((Double item) -> change.applyAsDouble(item));
  }

  public <R> Stream<R> mapToObj(DoubleFunction<? extends R> change) {
    Objects.requireNonNull(change);
    return boxes.<R>map((Double item) -> change.apply(item));
  }

  public IntStream mapToInt(DoubleToIntFunction change) {
    Objects.requireNonNull(change);
    return boxes.mapToInt((Double item) -> change.applyAsInt(item));
  }

  public LongStream mapToLong(DoubleToLongFunction change) {
    Objects.requireNonNull(change);
    return boxes.mapToLong((Double item) -> change.applyAsLong(item));
  }

  public DoubleStream peek(DoubleConsumer action) {
    Objects.requireNonNull(action);
    return new DoubleStream(boxes.peek((Double item) -> action.accept(item)));
  }

  public DoubleStream distinct() {
    return new DoubleStream(boxes.distinct());
  }

  public DoubleStream sorted() {
    return new DoubleStream(boxes.sorted());
  }

  public DoubleStream limit(long count) {
    return new DoubleStream(boxes.limit(count));
  }

  public DoubleStream skip(long count) {
    return new DoubleStream(boxes.skip(count));
  }

  public void forEach(DoubleConsumer action) {
    Objects.requireNonNull(action);
    boxes.forEach((Double item) -> action.accept(item));
  }

  public double[] toArray() {
    Object[] all = boxes.toArray();
    double[] items = new double[all.length];
    for (int i = 0; i < all.length; i++) {
      items[i] = (Double) all[i];
    }
    return items;
  }

  public double reduce(double start, DoubleBinaryOperator combine) {
    Objects.requireNonNull(combine);
    return boxes.reduce(Double.valueOf(start), (Double a, Double b) -> combine.applyAsDouble(a, b));
  }

  public OptionalDouble reduce(DoubleBinaryOperator combine) {
    Objects.requireNonNull(combine);
    return unboxed(boxes.reduce((Double a, Double b) -> combine.applyAsDouble(a, b)));
  }

  public OptionalDouble min() {
    return reduce((double a, double b) -> Math.min(a, b));
  }

  public OptionalDouble max() {
    return reduce((double a, double b) -> Math.max(a, b));
  }

  public long count() {
    return boxes.count();
  }

  public boolean anyMatch(DoublePredicate test) {
    return boxes.anyMatch(onBoxes(test));
  }

  public boolean allMatch(DoublePredicate test) {
    return boxes.allMatch(onBoxes(test));
  }

  public boolean noneMatch(DoublePredicate test) {
    return boxes.noneMatch(onBoxes(test));
  }

  public OptionalDouble findFirst() {
    return unboxed(boxes.findFirst());
  }

  public OptionalDouble findAny() {
    return findFirst();
  }

  private static Predicate<Double> onBoxes(DoublePredicate test) {
    Objects.requireNonNull(test);
    return (Double item) -> test.test(item);
  }

  private static OptionalDouble unboxed(Optional<Double> box) {
    return box.isPresent() ? OptionalDouble.of(box.get()) : OptionalDouble.empty();
  }
}
