package doxa.util;

import doxa.lang.Model;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collector;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A sequential stream. It calls users' functions when and as often as Java does. */
public final class Pipeline<T> implements Stream<T> {
  /** Null once it has been used. */
  private Stage<T> stage;
  /** Whether Java knows the items to be in their natural order, and so would not wait to sort. */
  private final boolean isSorted;
  private boolean hasSorting;

  private Pipeline(Stage<T> stage, boolean isSorted) {
    this.stage = stage;
    this.isSorted = isSorted;
  }

  public static <T> Stream<T> of(Collection<T> items) {
    boolean isSorted = items instanceof SortedSet && ((SortedSet<T>) items).comparator() == null;
    boolean isSnapshot = items instanceof CopyOnWriteArrayList;
    Collection<T> source = isSnapshot ? new ArrayList<T>(items) : items;
    return new Pipeline<T>(new Stage<T>() {
      private Iterator<T> rest;
      /** An iterator that has not begun, and so fails if the collection has changed. */
      private Iterator<T> witness;
      private int count;

      boolean advance() {
        if (rest == null) {
          count = source.size();
          witness = count == 0 || Model.isUsers(source) ? null : source.iterator();
          rest = source.iterator();
        }
        if (source.size() != count || !rest.hasNext()) {
          stop();
          return false;
        }
        try {
          return give(rest.next());
        } catch (ConcurrentModificationException e) {
          throw Stamp.doubt();
        }
      }

      /** Java's streams notice a change at other times than its iterators do. */
      void stop() {
        if (rest != null && source.size() != count) {
          throw Stamp.doubt();
        }
        try {
          if (witness != null) {
            witness.next();
          }
          witness = null;
        } catch (ConcurrentModificationException e) {
          throw Stamp.doubt();
        }
      }
      long size() {
        return isConcurrent(source) ? -1 : source.size();
      }
    }, isSorted);
  }

  private static boolean isConcurrent(Collection<?> items) {
    return items instanceof ConcurrentLinkedQueue
        || items instanceof TableView && ((TableView) items).isConcurrent();
  }

  /** The items are read as they are needed. */
  public static <T> Stream<T> indexed(long count, LongFunction<T> itemAt, boolean isSorted) {
    return new Pipeline<T>(new Stage<T>() {
      private long index;

      boolean advance() {
        return index < count && give(itemAt.apply(index++));
      }
      long size() {
        return count;
      }
    }, isSorted);
  }

  public static <T> Stream<T> ofArray(Object array) {
    return Pipeline.<T>indexed(Model.arrayLength(Objects.requireNonNull(array)),
        (long index) -> (T) Model.arrayElement(array, (int) index), false);
  }

  public static <T> Stream<T> iterate(T first, Predicate<? super T> goesOn, UnaryOperator<T> step) {
    return new Pipeline<T>(new Stage<T>() {
      private boolean hasBegun;

      boolean advance() {
        item = hasBegun ? step.apply(item) : first;
        hasBegun = true;
        return goesOn.test(item);
      }
    }, false);
  }

  public static <T> Stream<T> generate(Supplier<? extends T> source) {
    return new Pipeline<T>(new Stage<T>() {
      boolean advance() {
        return give(source.get());
      }
    }, false);
  }

  public static <T> Stream<T> concat(Stream<T> a, Stream<T> b) {
    Stage<T> first = ((Pipeline<T>) a).take();
    Stage<T> second = ((Pipeline<T>) b).take();
    return new Pipeline<T>(new Stage<T>() {
      private boolean isFirstDone;

      boolean advance() {
        isFirstDone = isFirstDone || !first.advance();
        return isFirstDone ? second.advance() && give(second.item) : give(first.item);
      }
      void stop() {
        if (isFirstDone) {
          second.stop();
        } else {
          first.stop();
        }
      }
      long size() {
        return first.size() < 0 || second.size() < 0 ? -1 : first.size() + second.size();
      }
    }, false);
  }

  private Stage<T> take() {
    Stage<T> taken = stage;
    if (taken == null) {
      throw new IllegalStateException("stream has already been operated upon or closed");
    }
    stage = null;
    return taken;
  }

  /** Always true. */
  private static boolean stopped(Stage<?> stage) {
    stage.stop();
    return true;
  }

  private Stage<T> takeFor(Object function) {
    Objects.requireNonNull(function);
    return take();
  }

  private <R> Pipeline<R> then(Stage<T> from, boolean staysSorted, Stage<R> next) {
    next.before = from;
    Pipeline<R> result = new Pipeline<R>(next, isSorted && staysSorted);
    result.hasSorting = hasSorting;
    return result;
  }

  public Stream<T> filter(Predicate<? super T> test) {
    Stage<T> from = takeFor(test);
    return this.<T>then(from, true, new Stage<T>() {
      boolean advance() {
        while (from.advance()) {
          if (test.test(from.item)) {
            return give(from.item);
          }
        }
        return false;
      }
    });
  }

  public <R> Stream<R> map(Function<? super T, ? extends R> change) {
    return this.<R>convert(change, false);
  }

  private <R> Stream<R> convert(Function<? super T, ? extends R> change, boolean staysSorted) {
    Stage<T> from = takeFor(change);
    return this.<R>then(from, staysSorted, new Stage<R>() {
      boolean advance() {
        return from.advance() && give(change.apply(from.item));
      }
      long size() {
        return from.size();
      }
    });
  }

  public IntStream mapToInt(ToIntFunction<? super T> change) {
    Objects.requireNonNull(change);
    return new IntStream(this.<Integer>map((T item) -> change.applyAsInt(item)));
  }

  public LongStream mapToLong(ToLongFunction<? super T> change) {
    Objects.requireNonNull(change);
    return new LongStream(this.<Long>map((T item) -> change.applyAsLong(item)));
  }

  public DoubleStream mapToDouble(ToDoubleFunction<? super T> change) {
    Objects.requireNonNull(change);
    return new DoubleStream(this.<Double>map((T item) -> change.applyAsDouble(item)));
  }

  public Stream<T> peek(Consumer<? super T> action) {
    Objects.requireNonNull(action);
    return this.<T>convert((T item) -> {
      action.accept(item);
      return item;
    }, true);
  }

  public <R> Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>> change) {
    Stage<T> from = takeFor(change);
    return this.<R>then(from, false, new Stage<R>() {
      private Stage<R> inner;

      boolean advance() {
        while (inner == null || !inner.advance()) {
          if (!from.advance()) {
            return false;
          }
          Object next = change.apply(from.item);
          inner = next == null ? null : ((Pipeline<R>) next).take();
        }
        return give(inner.item);
      }
      void stop() {
        if (inner != null) {
          inner.stop();
        }
        super.stop();
      }
    });
  }

  public Stream<T> distinct() {
    Set<T> seen = new HashSet<T>();
    return filter((T item) -> {
      // Of sorted items Java remembers only the last.
      if (isSorted && !seen.contains(item)) {
        seen.clear();
      }
      return seen.add(item);
    });
  }

  public Stream<T> sorted() {
    return isSorted ? this.<T>convert((T item) -> item, true) : sort(null);
  }

  public Stream<T> sorted(Comparator<? super T> order) {
    return sort(Objects.requireNonNull(order));
  }

  private Stream<T> sort(Comparator<? super T> order) {
    Stage<T> from = take();
    Pipeline<T> result = new Pipeline<T>(new Stage<T>() {
      private Iterator<T> rest;

      boolean advance() {
        if (rest == null) {
          List<T> all = Pipeline.<T>drain(from);
          all.sort(order);
          rest = all.iterator();
        }
        return rest.hasNext() && give(rest.next());
      }
      long size() {
        return from.size();
      }
    }, order == null);
    result.hasSorting = true;
    return result;
  }

  public Stream<T> limit(long count) {
    checkCount(count);
    Stage<T> from = take();
    return this.<T>then(from, true, new Stage<T>() {
      private long left = count;

      boolean advance() {
        if (count == 0 && hasSorting) {
          throw Model.unsupported("a sorted stream with a limit of 0");
        }
        return left-- > 0 ? from.advance() && give(from.item) : !stopped(from);
      }
      long size() {
        return Math.min(from.size(), count);
      }
    });
  }

  public Stream<T> skip(long count) {
    checkCount(count);
    if (count == 0) {
      return this;
    }
    Stage<T> from = take();
    return this.<T>then(from, true, new Stage<T>() {
      private long left = count;

      boolean advance() {
        while (from.advance()) {
          if (left-- <= 0) {
            return give(from.item);
          }
        }
        return false;
      }
      long size() {
        return from.size() < 0 ? -1 : Math.max(from.size() - count, 0);
      }
    });
  }

  private static void checkCount(long count) {
    if (count < 0) {
      throw new IllegalArgumentException(Long.toString(count));
    }
  }

  public Stream<T> takeWhile(Predicate<? super T> test) {
    Stage<T> from = takeFor(test);
    return this.<T>then(from, true, new Stage<T>() {
      boolean advance() {
        return from.advance() && (test.test(from.item) ? give(from.item) : !stopped(from));
      }
    });
  }

  public Stream<T> dropWhile(Predicate<? super T> test) {
    Objects.requireNonNull(test);
    boolean[] hasBegun = new boolean[1];
    return filter((T item) -> hasBegun[0] = hasBegun[0] || !test.test(item));
  }

  public void forEach(Consumer<? super T> action) {
    for (Stage<T> from = takeFor(action); from.advance();) {
      action.accept(from.item);
    }
  }

  public void forEachOrdered(Consumer<? super T> action) {
    forEach(action);
  }

  private static <T> List<T> drain(Stage<T> from) {
    List<T> all = new ArrayList<T>();
    while (from.advance()) {
      all.add(from.item);
    }
    return all;
  }

  public List<T> toList() {
    return new ImmutableList<T>(Pipeline.<T>drain(take()), true, false);
  }

  public Object[] toArray() {
    return Pipeline.<T>drain(take()).toArray();
  }

  public <A> A[] toArray(IntFunction<A[]> maker) {
    Object[] items = toArray();
    A[] array = maker.apply(items.length);
    if (array.length != items.length) {
      throw Model.unsupported("an array of the wrong length for a stream");
    }
    System.copyArray(items, 0, array, 0, items.length);
    return array;
  }

  public T reduce(T start, BinaryOperator<T> combine) {
    return this.<T>reduce(start, combine, combine);
  }

  public <U> U reduce(U start, BiFunction<U, ? super T, U> add, BinaryOperator<U> combine) {
    Objects.requireNonNull(combine);
    U sum = start;
    for (Stage<T> from = takeFor(add); from.advance();) {
      sum = add.apply(sum, from.item);
    }
    return sum;
  }

  public Optional<T> reduce(BinaryOperator<T> combine) {
    Stage<T> from = takeFor(combine);
    if (!from.advance()) {
      return Optional.<T>empty();
    }
    T sum = from.item;
    while (from.advance()) {
      sum = combine.apply(sum, from.item);
    }
    return Optional.<T>of(sum);
  }

  public <R> R collect(Supplier<R> maker, BiConsumer<R, ? super T> add, BiConsumer<R, R> combine) {
    Objects.requireNonNull(combine);
    Stage<T> from = takeFor(add);
    R result = maker.get();
    while (from.advance()) {
      add.accept(result, from.item);
    }
    return result;
  }

  public <R, A> R collect(Collector<? super T, A, R> collector) {
    Stage<T> from = takeFor(collector);
    A result = collector.supplier().get();
    while (from.advance()) {
      collector.accumulator().accept(result, from.item);
    }
    return collector.finisher().apply(result);
  }

  public Optional<T> min(Comparator<? super T> order) {
    return reduce(BinaryOperator.<T>minBy(order));
  }

  public Optional<T> max(Comparator<? super T> order) {
    return reduce(BinaryOperator.<T>maxBy(order));
  }

  public long count() {
    Stage<T> from = take();
    long count = from.size();
    if (count >= 0) {
      return count;
    }
    count = 0;
    while (from.advance()) {
      count++;
    }
    return count;
  }

  public boolean anyMatch(Predicate<? super T> test) {
    return finds(test, true);
  }

  public boolean allMatch(Predicate<? super T> test) {
    return !finds(test, false);
  }

  public boolean noneMatch(Predicate<? super T> test) {
    return !finds(test, true);
  }

  private boolean finds(Predicate<? super T> test, boolean answer) {
    for (Stage<T> from = takeFor(test); from.advance();) {
      if (test.test(from.item) == answer) {
        return stopped(from);
      }
    }
    return false;
  }

  public Optional<T> findFirst() {
    Stage<T> from = take();
    return from.advance() && stopped(from) ? Optional.<T>of(from.item) : Optional.<T>empty();
  }

  public Optional<T> findAny() {
    return findFirst();
  }
}
