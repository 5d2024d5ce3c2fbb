import java.io.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.logging.*;
import java.util.stream.*;
import library.Trace;

/** The variants for each primitive type, the abstract bases, and what no random test reaches. */
public class library_overloads {
  static void note(Object... values) {
    Trace.note(Arrays.deepToString(values));
  }

  static void byteArrays() {
    byte[] items = new byte[5];
    Arrays.fill(items, (byte) 7);
    Arrays.fill(items, 2, 4, (byte) -2);
    Arrays.sort(items, 1, 4);
    note(Arrays.toString(items), Arrays.hashCode(items), Arrays.copyOf(items, 6),
        Arrays.copyOfRange(items, 3, 7), Arrays.equals(items, items.clone()),
        Arrays.binarySearch(items, (byte) -2));
    Trace.run("beyond", () -> System.arraycopy(items, 3, items, 0, 3));
  }

  static void charArrays() {
    char[] items = new char[5];
    Arrays.fill(items, 'q');
    Arrays.fill(items, 2, 4, 'b');
    Arrays.sort(items, 1, 4);
    note(Arrays.toString(items), Arrays.hashCode(items), Arrays.copyOf(items, 6),
        Arrays.copyOfRange(items, 3, 7), Arrays.equals(items, items.clone()),
        Arrays.binarySearch(items, 'b'));
    Trace.run("beyond", () -> System.arraycopy(items, 3, items, 0, 3));
  }

  static void shortArrays() {
    short[] items = new short[5];
    Arrays.fill(items, (short) 7);
    Arrays.fill(items, 2, 4, (short) -2);
    Arrays.sort(items, 1, 4);
    note(Arrays.toString(items), Arrays.hashCode(items), Arrays.copyOf(items, 6),
        Arrays.copyOfRange(items, 3, 7), Arrays.equals(items, items.clone()),
        Arrays.binarySearch(items, (short) -2));
    Trace.run("beyond", () -> System.arraycopy(items, 3, items, 0, 3));
  }

  static void longArrays() {
    long[] items = new long[5];
    Arrays.fill(items, 7L);
    Arrays.fill(items, 2, 4, -2L);
    Arrays.sort(items, 1, 4);
    note(Arrays.toString(items), Arrays.hashCode(items), Arrays.copyOf(items, 6),
        Arrays.copyOfRange(items, 3, 7), Arrays.equals(items, items.clone()),
        Arrays.binarySearch(items, -2L));
    Trace.run("beyond", () -> System.arraycopy(items, 3, items, 0, 3));
  }

  static void floatArrays() {
    float[] items = new float[5];
    Arrays.fill(items, 7f);
    Arrays.fill(items, 2, 4, -0f);
    Arrays.sort(items, 1, 4);
    note(Arrays.toString(items), Arrays.hashCode(items), Arrays.copyOf(items, 6),
        Arrays.copyOfRange(items, 3, 7), Arrays.equals(items, items.clone()),
        Arrays.binarySearch(items, -0f));
    Trace.run("beyond", () -> System.arraycopy(items, 3, items, 0, 3));
  }

  static void doubleArrays() {
    double[] items = new double[5];
    Arrays.fill(items, 7.0);
    Arrays.fill(items, 2, 4, -0.0);
    Arrays.sort(items, 1, 4);
    note(Arrays.toString(items), Arrays.hashCode(items), Arrays.copyOf(items, 6),
        Arrays.copyOfRange(items, 3, 7), Arrays.equals(items, items.clone()),
        Arrays.binarySearch(items, -0.0));
    Trace.run("beyond", () -> System.arraycopy(items, 3, items, 0, 3));
  }

  static void intStreams() {
    Supplier<IntStream> some = () -> IntStream.of(4, 1, 4, 9, 2);
    IntPredicate small = x -> x < 3;
    IntConsumer noting = x -> note(x);
    some.get().peek(noting.andThen(noting)).distinct().sorted().skip(1).limit(2).forEach(noting);
    note(
        some.get().filter(small.negate().or(x -> x == 1).and(x -> x < 9)).map(x -> x * 3).toArray(),
        some.get().takeWhile(x -> x != 9).boxed().toList(),
        some.get().mapToObj(x -> "" + x).toArray());
    note(some.get().mapToLong(x -> (long) x).sum(), some.get().mapToDouble(x -> (double) x).sum(),
        some.get().average(), some.get().reduce((a, b) -> a - b),
        some.get().reduce(1, (a, b) -> a * b), some.get().count());
    note(some.get().anyMatch(small), some.get().allMatch(small), some.get().noneMatch(small),
        IntStream.iterate(1, x -> x + 2).skip(2).findAny(),
        IntStream.generate(() -> 3).findFirst());
    for (OptionalInt maybe : List.of(some.get().min(), some.get().max(), IntStream.empty().max())) {
      maybe.ifPresent(noting);
      note(maybe, maybe.isEmpty(), maybe.orElse(0), maybe.hashCode(),
          maybe.equals(OptionalInt.of(1)));
      Trace.of("get", () -> maybe.getAsInt() + maybe.orElseThrow());
    }
  }

  static void longStreams() {
    Supplier<LongStream> some = () -> LongStream.of(4, 1, 4, 9, 2);
    LongPredicate small = x -> x < 3;
    LongConsumer noting = x -> note(x);
    some.get().peek(noting.andThen(noting)).distinct().sorted().skip(1).limit(2).forEach(noting);
    note(
        some.get().filter(small.negate().or(x -> x == 1).and(x -> x < 9)).map(x -> x * 3).toArray(),
        some.get().takeWhile(x -> x != 9).boxed().toList(),
        some.get().mapToObj(x -> "" + x).toArray());
    note(some.get().mapToInt(x -> (int) x).sum(), some.get().mapToDouble(x -> (double) x).sum(),
        some.get().average(), some.get().reduce((a, b) -> a - b),
        some.get().reduce(1, (a, b) -> a * b), some.get().count());
    note(some.get().anyMatch(small), some.get().allMatch(small), some.get().noneMatch(small),
        LongStream.iterate(1, x -> x + 2).skip(2).findAny(),
        LongStream.generate(() -> 3).findFirst());
    for (OptionalLong maybe :
        List.of(some.get().min(), some.get().max(), LongStream.empty().max())) {
      maybe.ifPresent(noting);
      note(maybe, maybe.isEmpty(), maybe.orElse(0), maybe.hashCode(),
          maybe.equals(OptionalLong.of(1)));
      Trace.of("get", () -> maybe.getAsLong() + maybe.orElseThrow());
    }
  }

  static void doubleStreams() {
    Supplier<DoubleStream> some = () -> DoubleStream.of(4, 1, 4, 9, 2);
    DoublePredicate small = x -> x < 3;
    DoubleConsumer noting = x -> note(x);
    some.get().peek(noting.andThen(noting)).distinct().sorted().skip(1).limit(2).forEach(noting);
    note(
        some.get().filter(small.negate().or(x -> x == 1).and(x -> x < 9)).map(x -> x * 3).toArray(),
        some.get().takeWhile(x -> x != 9).boxed().toList(),
        some.get().mapToObj(x -> "" + x).toArray());
    note(some.get().mapToInt(x -> (int) x).sum(), some.get().mapToLong(x -> (long) x).sum(),
        some.get().average(), some.get().reduce((a, b) -> a - b),
        some.get().reduce(1, (a, b) -> a * b), some.get().count());
    note(some.get().anyMatch(small), some.get().allMatch(small), some.get().noneMatch(small),
        DoubleStream.iterate(1, x -> x + 2).skip(2).findAny(),
        DoubleStream.generate(() -> 3).findFirst());
    for (OptionalDouble maybe :
        List.of(some.get().min(), some.get().max(), DoubleStream.empty().max())) {
      maybe.ifPresent(noting);
      note(maybe, maybe.isEmpty(), maybe.orElse(0), maybe.hashCode(),
          maybe.equals(OptionalDouble.of(1)));
      Trace.of("get", () -> maybe.getAsDouble() + maybe.orElseThrow());
    }
  }

  static void builders() {
    StringBuffer buffer = new StringBuffer("ab");
    StringBuilder builder = new StringBuilder((CharSequence) buffer);
    char[] chars = {'x'};
    note(buffer.append(1L)
             .append(1f)
             .append(1.5)
             .append(true)
             .append(chars)
             .append('c')
             .append(Optional.empty())
             .append(builder)
             .append("text", 1, 3)
             .insert(0, 2L)
             .insert(1, 2f)
             .insert(2, 2.5)
             .insert(3, false)
             .insert(4, chars)
             .insert(5, 6)
             .insert(6, List.of())
             .insert(7, builder)
             .delete(0, 2)
             .replace(1, 2, "yy")
             .compareTo(new StringBuffer(3)),
        buffer, buffer.subSequence(1, 4));
    note(builder.insert(0, 2L)
             .insert(1, 2f)
             .insert(3, false)
             .insert(4, chars)
             .insert(6, List.of())
             .insert(7, buffer),
        builder.toString().intern() == builder.toString().intern(), System.lineSeparator());
  }

  static void numbers() {
    note(StrictMath.abs(-1), StrictMath.abs(-1L), StrictMath.abs(-1f), StrictMath.abs(-1.0),
        StrictMath.min(1, 2), StrictMath.min(1L, 2L), StrictMath.min(1f, 2f),
        StrictMath.min(1.0, 2.0), StrictMath.max(1, 2), StrictMath.max(1L, 2L),
        StrictMath.max(1f, 2f), StrictMath.max(1.0, 2.0), StrictMath.sqrt(2), StrictMath.ceil(-0.5),
        StrictMath.rint(2.5), StrictMath.round(2.5), StrictMath.round(-2.5f),
        StrictMath.toRadians(1), StrictMath.toDegrees(1), Math.signum(-2f), Math.PI, Math.E);
    note(Byte.parseByte("-80", 16), Short.parseShort("77", 8), Integer.valueOf("z", 36),
        Double.longBitsToDouble(3L << 61 >>> 1) > 0, Float.intBitsToFloat(0x3fc00000),
        Double.sum(1, 2), Float.max(1, 2), Double.valueOf(1).compareTo(2.0),
        Float.valueOf(1).isNaN(), Double.valueOf(1).isInfinite(), Boolean.TRUE.compareTo(false),
        Short.MAX_VALUE, Long.BYTES, Double.MIN_NORMAL > 0);
    AtomicLong counter = new AtomicLong(5);
    note(counter.getAndIncrement(), counter.getAndDecrement(), counter.decrementAndGet(),
        counter.addAndGet(3), counter.getAndAdd(1), counter.getAndUpdate(x -> -x),
        counter.accumulateAndGet(2, Long::sum), counter.floatValue(), counter,
        new AtomicReference<String>().accumulateAndGet("a", (a, b) -> a + b));
  }

  static class Pairs extends AbstractMap<String, Integer> {
    final Set<Map.Entry<String, Integer>> entries =
        new LinkedHashSet<>(List.of(new SimpleImmutableEntry<>("a", 1),
            new SimpleEntry<>(Map.entry("b", 2)), new SimpleEntry<>("c", null)));

    public Set<Map.Entry<String, Integer>> entrySet() {
      return entries;
    }

    public Integer put(String key, Integer value) {
      Integer old = remove(key);
      entries.add(new SimpleImmutableEntry<>(key, value));
      return old;
    }
  }

  static class One extends AbstractQueue<Integer> {
    final LinkedList<Integer> items = new LinkedList<>();

    public boolean offer(Integer item) {
      return items.isEmpty() && items.add(item);
    }

    public Integer poll() {
      return items.poll();
    }

    public Integer peek() {
      return items.peek();
    }

    public int size() {
      return items.size();
    }

    public Iterator<Integer> iterator() {
      return items.iterator();
    }
  }

  static void bases() {
    Pairs map = new Pairs();
    note(map.get("b"), map.getOrDefault("c", 0), map.containsKey("z"), map.containsValue(null),
        map.putIfAbsent("c", 3), map.merge("a", 4, Integer::sum), map.compute("b", (k, v) -> null),
        map.computeIfAbsent("d", String::length), map.computeIfPresent("d", (k, v) -> v + 1),
        map.replace("c", 5), map.replace("c", 5, 6), map.remove("a", 1), map.keySet().remove("d"),
        map.values(), map, map.hashCode(), map.equals(new HashMap<>(map)));
    map.forEach(
        ((BiConsumer<Object, Object>) library_overloads::note).andThen(library_overloads::note));
    Trace.run("fixed", () -> map.replaceAll((k, v) -> v));
    map.values().clear();
    note(map.isEmpty());
    One one = new One();
    Trace.of("full", () -> one.addAll(List.of(1, 2)));
    note(one.element(), one.toString());
    one.clear();
    Trace.of("empty", one::remove);
    List<Object> loop = new ArrayList<>();
    loop.add(loop);
    Map<Object, Object> own = new TreeMap<>();
    own.put(1, own);
    note(loop, own);
  }

  static void others() {
    note(Collections.synchronizedMap(new TreeMap<>(Map.of(1, 2))),
        Collections.synchronizedSet(Collections.emptySet()),
        Collections.unmodifiableCollection(List.of(1)), Collections.emptyIterator().hasNext(),
        Collections.emptySet().remove(1), Collections.emptyList() == Collections.emptyList(),
        Collections.reverseOrder(Collections.reverseOrder()).equals(Comparator.naturalOrder()));
    List.of(1, 2).iterator().forEachRemaining(Trace::note);
    Stream.of(3, 4).forEachOrdered(Trace::note);
    BiPredicate<Integer, Integer> less = (a, b) -> a < b;
    note(Stream.of(7, 4, 9, 6)
             .sorted(Comparator.<Integer>comparingInt(x -> 0)
                     .thenComparingLong(x -> x % 2)
                     .thenComparingDouble(x -> x / 5)
                     .thenComparing(x -> x, Comparator.reverseOrder()))
             .collect(Collectors.toList()),
        Stream.of(1, 2).collect(Collectors.summingLong(x -> x)),
        Stream.of("a", "b").collect(Collectors.joining()), Stream.of(1, 2).reduce(5, Integer::sum),
        less.negate().or(less).and(less).test(1, 2), LongStream.rangeClosed(1, 3).sum());
    Logger logger = Logger.getAnonymousLogger();
    logger.setLevel(Level.OFF);
    logger.severe("a");
    logger.warning("b");
    logger.info("c");
    logger.config("d");
    logger.finer("e");
    logger.log(Level.SEVERE, "f", new Exception());
    note(logger.getName(), Logger.getGlobal().getName(),
        new ExceptionInInitializerError(new LinkageError("m")).getException(),
        new ReflectiveOperationException("m"), Number.class.isInstance(1),
        String.class.getEnumConstants());
    try (Closeable resource = () -> note("closed")) {
      System.gc();
      Thread.yield();
      Thread.sleep(-1);
    } catch (IOException | InterruptedException | IllegalArgumentException e) {
      note(e);
    }
  }

  public static void main(String[] arguments) {
    byteArrays();
    charArrays();
    shortArrays();
    longArrays();
    floatArrays();
    doubleArrays();
    intStreams();
    longStreams();
    doubleStreams();
    Trace.end("primitive types");
    builders();
    numbers();
    Trace.end("builders and numbers");
    bases();
    Trace.end("abstract bases");
    others();
    Trace.end("others");
  }
}
