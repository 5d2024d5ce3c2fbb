package java.util.stream;

import doxa.util.AnyOrder;
import doxa.util.Sum;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

public final class Collectors {
  private Collectors() {}

  public static <T, C extends Collection<T>> Collector<T, ?, C> toCollection(Supplier<C> maker) {
    return new Steps<T, C, C>(maker, (C all, T item) -> all.add(item), (C all) -> all);
  }

  public static <T> Collector<T, ?, List<T>> toList() {
    return Collectors.<T, List<T>>toCollection(() -> new ArrayList<T>());
  }

  public static <T> Collector<T, ?, Set<T>> toSet() {
    return Collectors.<T, Set<T>>toCollection(() -> new HashSet<T>());
  }

  public static <T> Collector<T, ?, List<T>> toUnmodifiableList() {
    return new Steps<T, List<T>, List<T>>(() -> new ArrayList<T>(),
        (List<T> all, T item) -> all.add(item), (List<T> all) -> List.<T>copyOf(all));
  }

  public static <T> Collector<T, ?, Set<T>> toUnmodifiableSet() {
    return new Steps<T, Set<T>, Set<T>>(() -> new HashSet<T>(),
        (Set<T> all, T item) -> all.add(item), (Set<T> all) -> Set.<T>copyOf(all));
  }

  public static Collector<CharSequence, ?, String> joining() {
    return joining("");
  }

  public static Collector<CharSequence, ?, String> joining(CharSequence separator) {
    return joining(separator, "", "");
  }

  public static Collector<CharSequence, ?, String> joining(
      CharSequence separator, CharSequence prefix, CharSequence suffix) {
    return new Steps<CharSequence, StringJoiner, String>(
        () -> new StringJoiner(separator, prefix, suffix),
        (StringJoiner all, CharSequence part) -> all.add(part),
        (StringJoiner all) -> all.toString());
  }

  public static <T> Collector<T, ?, Long> counting() {
    return Collectors.<T>summingLong((T item) -> 1L);
  }

  public static <T> Collector<T, ?, Integer> summingInt(ToIntFunction<? super T> part) {
    return new Steps<T, int[], Integer>(() -> new int[1],
        (int[] sum, T item) -> sum[0] += part.applyAsInt(item), (int[] sum) -> sum[0]);
  }

  public static <T> Collector<T, ?, Long> summingLong(ToLongFunction<? super T> part) {
    return new Steps<T, long[], Long>(() -> new long[1],
        (long[] sum, T item) -> sum[0] += part.applyAsLong(item), (long[] sum) -> sum[0]);
  }

  public static <T> Collector<T, ?, Double> summingDouble(ToDoubleFunction<? super T> part) {
    return new Steps<T, Sum, Double>(() -> new Sum(),
        (Sum sum, T item) -> sum.add(part.applyAsDouble(item)), (Sum sum) -> sum.total());
  }

  public static <T> Collector<T, ?, Double> averagingInt(ToIntFunction<? super T> part) {
    return new Steps<T, long[], Double>(() -> new long[2], (long[] sum, T item) -> {
      sum[0] += part.applyAsInt(item);
      sum[1]++;
    }, (long[] sum) -> (double) sum[0] / Math.max(sum[1], 1));
  }

  public static <T> Collector<T, ?, Double> averagingDouble(ToDoubleFunction<? super T> part) {
    return new Steps<T, Sum, Double>(() -> new Sum(),
        (Sum sum, T item) -> sum.add(part.applyAsDouble(item)),
        (Sum sum) -> sum.total() / Math.max(sum.count(), 1));
  }

  public static <T, U, A, R> Collector<T, ?, R> mapping(
      Function<? super T, ? extends U> change, Collector<? super U, A, R> next) {
    return new Steps<T, A, R>(next.supplier(),
        (A all, T item) -> next.accumulator().accept(all, change.apply(item)), next.finisher());
  }

  public static <T, A, R, S> Collector<T, A, S> collectingAndThen(
      Collector<T, A, R> first, Function<R, S> last) {
    return new Steps<T, A, S>(
        first.supplier(), first.accumulator(), (A all) -> last.apply(first.finisher().apply(all)));
  }

  public static <T, K, V> Collector<T, ?, Map<K, V>> toMap(
      Function<? super T, ? extends K> keyOf, Function<? super T, ? extends V> valueOf) {
    BiConsumer<Map<K, V>, T> add = (Map<K, V> map, T item) -> {
      K key = keyOf.apply(item);
      V value = valueOf.apply(item);
      V old = map.putIfAbsent(key, Objects.<V>requireNonNull(value));
      if (old != null) {
        throw new IllegalStateException(
            "Duplicate key " + key + " (attempted merging values " + old + " and " + value + ")");
      }
    };
    return new Steps<T, Map<K, V>, Map<K, V>>(
        () -> new HashMap<K, V>(), add, (Map<K, V> map) -> map);
  }

  public static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<? super T, ? extends K> keyOf,
      Function<? super T, ? extends V> valueOf, BinaryOperator<V> combine) {
    return Collectors.<T, K, V, Map<K, V>>toMap(keyOf, valueOf, combine, () -> new HashMap<K, V>());
  }

  public static <T, K, V, M extends Map<K, V>> Collector<T, ?, M> toMap(
      Function<? super T, ? extends K> keyOf, Function<? super T, ? extends V> valueOf,
      BinaryOperator<V> combine, Supplier<M> maker) {
    return new Steps<T, M, M>(maker,
        (M map, T item) -> map.merge(keyOf.apply(item), valueOf.apply(item), combine),
        (M map) -> map);
  }

  public static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(
      Function<? super T, ? extends K> keyOf) {
    return Collectors.<T, K, Object, List<T>>groupingBy(
        keyOf, (Collector<T, Object, List<T>>) Collectors.<T>toList());
  }

  public static <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(
      Function<? super T, ? extends K> keyOf, Collector<? super T, A, D> next) {
    return Collectors.<T, K, D, A, Map<K, D>>groupingBy(keyOf, () -> new HashMap<K, D>(), next);
  }

  public static <T, K, D, A, M extends Map<K, D>> Collector<T, ?, M> groupingBy(
      Function<? super T, ? extends K> keyOf, Supplier<M> maker, Collector<? super T, A, D> next) {
    BiConsumer<M, T> add = (M map, T item) -> {
      K key = keyOf.apply(item);
      Objects.requireNonNull(key, "element cannot be mapped to a null key");
      next.accumulator().accept(
          ((Map<K, A>) map).computeIfAbsent(key, (K absent) -> next.supplier().get()), item);
    };
    Function<M, M> finish = (M map) -> {
      Map<K, Object> groups = (Map<K, Object>) map;
      for (Iterator<Map.Entry<K, Object>> rest = AnyOrder.iterator(groups.entrySet());
          rest.hasNext();) {
        Map.Entry<K, Object> entry = rest.next();
        entry.setValue(next.finisher().apply((A) entry.getValue()));
      }
      return map;
    };
    return new Steps<T, M, M>(maker, add, finish);
  }

  public static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(
      Predicate<? super T> test) {
    return Collectors.<T, List<T>, Object>partitioningBy(
        test, (Collector<T, Object, List<T>>) Collectors.<T>toList());
  }

  public static <T, D, A> Collector<T, ?, Map<Boolean, D>> partitioningBy(
      Predicate<? super T> test, Collector<? super T, A, D> next) {
    return new Steps<T, Object[], Map<Boolean, D>>(
        () -> new Object[] {next.supplier().get(), next.supplier().get()},
        (Object[] parts, T item) ->
        next.accumulator().accept((A) parts[test.test(item) ? 0 : 1], item),
        (Object[] parts) ->
        new Partition<D>(next.finisher().apply((A) parts[0]), next.finisher().apply((A) parts[1])));
  }

  private static final class Partition<D> extends AbstractMap<Boolean, D> {
    private final List<Map.Entry<Boolean, D>> entries = new ArrayList<Map.Entry<Boolean, D>>();

    Partition(D accepted, D refused) {
      entries.add(new AbstractMap.SimpleImmutableEntry<Boolean, D>(false, refused));
      entries.add(new AbstractMap.SimpleImmutableEntry<Boolean, D>(true, accepted));
    }

    public Set<Map.Entry<Boolean, D>> entrySet() {
      return new AbstractSet<Map.Entry<Boolean, D>>() {
        public int size() {
          return entries.size();
        }

        public Iterator<Map.Entry<Boolean, D>> iterator() {
          return List.<Map.Entry<Boolean, D>>copyOf(entries).iterator();
        }
      };
    }
  }

  private static final class Steps<T, A, R> implements Collector<T, A, R> {
    private final Supplier<A> start;
    private final BiConsumer<A, T> add;
    private final Function<A, R> finish;

    Steps(Supplier<A> start, BiConsumer<A, T> add, Function<A, R> finish) {
      this.start = start;
      this.add = add;
      this.finish = finish;
    }

    public Supplier<A> supplier() {
      return start;
    }

    public BiConsumer<A, T> accumulator() {
      return add;
    }

    public Function<A, R> finisher() {
      return finish;
    }
  }
}
