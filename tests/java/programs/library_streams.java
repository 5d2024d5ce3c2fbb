import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;
import library.Trace;

/** Random pipelines. Every call of a function is noted, so that laziness is compared too. */
public class library_streams {
  static final Random random = new Random(7);

  static <T> T seen(String by, T item) {
    Trace.note(by + item);
    return item;
  }

  static Stream<Integer> source() {
    List<Integer> items = new ArrayList<>();
    for (int i = random.nextInt(8); i > 0; i--) {
      items.add(random.nextInt(10));
    }
    switch (seen("source ", random.nextInt(10))) {
      case 0:
        return new TreeSet<>(items).stream();
      case 1:
        return new HashSet<>(items).stream();
      case 2:
        return new ConcurrentLinkedQueue<>(items).stream();
      case 3:
        return Arrays.stream(items.toArray(new Integer[0]));
      case 4:
        return IntStream.range(2, items.size()).boxed();
      case 5:
        return Stream.iterate(1, x -> seen("step", x + 3)).limit(items.size());
      case 6:
        return Stream.iterate(1, x -> seen("test", x) < 9, x -> x * 2);
      case 7:
        return Stream.concat(items.stream(), Stream.of(4, 2));
      case 8:
        return Stream.generate(() -> random.nextInt(10)).limit(4);
      default:
        return items.stream();
    }
  }

  static Stream<Integer> stage(Stream<Integer> stream) {
    int n = random.nextInt(4);
    switch (seen("stage ", random.nextInt(12))) {
      case 0:
        return stream.filter(x -> seen("filter", x) % 3 != 0);
      case 1:
        return stream.map(x -> seen("map", x) * 7 % 10);
      case 2:
        return stream.peek(x -> seen("peek", x));
      case 3:
        return stream.flatMap(x -> x == 3 ? null : Stream.of(x, x / 2).peek(y -> seen("inner", y)));
      case 4:
        return stream.distinct();
      case 5:
        return stream.sorted();
      case 6:
        return stream.sorted(Comparator.comparing(x -> x % 3));
      case 7:
        return stream.limit(n + 1);
      case 8:
        return stream.skip(n);
      case 9:
        return stream.takeWhile(x -> seen("take", x) < 8);
      case 10:
        return stream.dropWhile(x -> seen("drop", x) < 4);
      default:
        return stream.mapToInt(x -> x + 1).filter(x -> x != 5).mapToObj(x -> x);
    }
  }

  static Object finish(Stream<Integer> stream) {
    switch (seen("end ", random.nextInt(24))) {
      case 0:
        stream.forEach(x -> seen("each", x));
        return stream.count();
      case 1:
        return stream.count();
      case 2:
        return stream.anyMatch(x -> seen("any", x) > 5);
      case 3:
        return stream.allMatch(x -> seen("all", x) < 7);
      case 4:
        return stream.noneMatch(x -> x == 2);
      case 5:
        return random.nextBoolean() ? stream.findFirst() : stream.findAny();
      case 6:
        return random.nextBoolean() ? stream.min(Comparator.comparing(x -> x % 3))
                                    : stream.max(Comparator.comparing(x -> x % 3));
      case 7:
        return random.nextBoolean() ? stream.reduce((a, b) -> a * 2 - b)
                                    : stream.reduce("", (a, b) -> a + b, String::concat);
      case 8:
        return Arrays.toString(
            random.nextBoolean() ? stream.toArray() : stream.toArray(Integer[] ::new));
      case 9:
        return random.nextBoolean() ? stream.toList()
                                    : stream.collect(Collectors.toUnmodifiableList());
      case 10:
        return stream.map(x -> x * 8).collect(Collectors.toSet());
      case 11:
        return stream.map(String::valueOf).collect(Collectors.joining(",", "<", ">"));
      case 12:
        return stream.collect(Collectors.toMap(x -> x * 16, x -> -x));
      case 13:
        return stream.collect(Collectors.toMap(x -> x % 4 * 16, x -> x, Integer::sum));
      case 14:
        return stream.collect(Collectors.groupingBy(x -> x % 4 * 16));
      case 15:
        return stream.collect(Collectors.groupingBy(x -> x % 3, TreeMap::new,
            Collectors.mapping(x -> x * 0.1, Collectors.summingDouble(x -> x))));
      case 16:
        return random.nextBoolean()
            ? stream.collect(Collectors.partitioningBy(x -> x > 4))
            : stream.collect(Collectors.partitioningBy(x -> x > 4, Collectors.counting()));
      case 17:
        if (random.nextBoolean()) {
          return stream.collect(Collectors.averagingInt(x -> x));
        }
        return stream.collect(
            Collectors.groupingBy(x -> x % 2, Collectors.averagingDouble(x -> x * 0.3)));
      case 18:
        return stream.collect(Collectors.collectingAndThen(
            Collectors.toCollection(LinkedList::new), LinkedList::peekLast));
      case 19:
        return random.nextBoolean() ? stream.mapToInt(x -> x).sum()
                                    : stream.mapToInt(x -> x).average();
      case 20:
        return random.nextBoolean() ? stream.mapToLong(x -> x).map(x -> x << 33).max()
                                    : stream.mapToInt(x -> x).min().getAsInt();
      case 21:
        return random.nextBoolean() ? stream.mapToDouble(x -> 1.1 / (x + 0.3)).sum()
                                    : stream.mapToDouble(x -> x * 0.1).average();
      case 22:
        return Arrays.toString(
            stream.mapToInt(x -> x).map(x -> 9 - x).distinct().sorted().skip(1).limit(4).toArray());
      default:
        return stream.collect(StringBuilder::new, StringBuilder::append, StringBuilder::append);
    }
  }

  public static void main(String[] arguments) {
    for (int i = 0; i < 500 * Trace.SCALE; i++) {
      Trace.of("pipeline", () -> {
        Stream<Integer> stream = source();
        for (int stages = random.nextInt(4); stages > 0; stages--) {
          stream = stage(stream);
        }
        return finish(stream);
      });
    }
    Trace.end("pipelines");
    Trace.note(IntStream.rangeClosed(1, 4).reduce(1, (a, b) -> a * b) + " "
        + LongStream.range(0, 5).asDoubleStream().sum()
        + IntStream.iterate(1, x -> x * 3).takeWhile(x -> x < 99).count()
        + IntStream.empty().max().orElse(-1) + DoubleStream.of(1e16, 1, 1, -1e16).sum()
        + DoubleStream.of(1 / 0.0, 1).sum() + Arrays.stream(new long[] {3, 4}).anyMatch(x -> x > 3)
        + IntStream.generate(() -> 2).findFirst() + Stream.ofNullable(null).count()
        + Stream.of(1, 1).collect(Collectors.toUnmodifiableSet())
        + Stream.of(2, 3).collect(Collectors.summingInt(x -> x)));
    Trace.of("limit", () -> Stream.empty().limit(-1));
    Trace.end("primitive streams");
  }
}
