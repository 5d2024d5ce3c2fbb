import java.io.*;
import java.util.*;
import java.util.function.*;
import java.util.logging.*;
import library.Trace;

/** Arrays, Collections, comparators, functions, Optional, exceptions and logging. */
public class library_utilities {
  static final Random random = new Random(6);

  enum Side {
    LEFT,
    RIGHT {
      int sign() {
        return 1;
      }
    }
  }

  enum Shape {
    ROUND {}
  }

  static int[] numbers(int most) {
    int[] numbers = new int[random.nextInt(most + 1)];
    Arrays.setAll(numbers, i -> random.nextInt(20));
    return numbers;
  }

  static void arrays() {
    int[] a = numbers(8);
    int from = random.nextInt(8) - 1;
    int to = random.nextInt(10) - 1;
    Integer[] boxes = new Integer[a.length];
    Arrays.setAll(boxes, i -> a[i]);
    Trace.of("copyOf",
        () -> Arrays.toString(Arrays.copyOf(a, to)) + Arrays.toString(Arrays.copyOf(boxes, to)));
    Trace.of("range", () -> Arrays.toString(Arrays.copyOfRange(a, from, to)));
    Trace.of("range", () -> Arrays.toString(Arrays.copyOfRange(boxes, from, to)));
    Trace.run("arraycopy", () -> System.arraycopy(a, from, a, to, random.nextInt(5) - 1));
    Trace.run("arraycopy", () -> System.arraycopy(boxes, from, new Object[4], to, 2));
    Trace.run("sort", () -> Arrays.sort(a, from, to));
    Trace.run("sort", () -> Arrays.sort(boxes, from, to, Collections.reverseOrder()));
    Trace.note(Arrays.toString(a) + Arrays.toString(boxes) + Arrays.hashCode(a)
        + Arrays.hashCode(boxes) + Arrays.equals(a, numbers(1)));
    Arrays.sort(a);
    Arrays.sort(boxes);
    Trace.note(Arrays.binarySearch(a, to) + " " + Arrays.binarySearch(boxes, to));
    Trace.run("fill", () -> Arrays.fill(a, from, to, 7));
    Trace.note(Arrays.toString(a));
  }

  static void otherArrays() {
    double[] doubles = {2, Double.NaN, 0.0, -0.0, -1};
    float[] floats = {2, -1};
    long[] longs = {1L << 40, -3};
    char[] chars = {'b', 'a'};
    byte[] bytes = {3, -3};
    short[] shorts = {9, -9};
    boolean[] flags = new boolean[2];
    Arrays.sort(doubles);
    Arrays.sort(floats);
    Arrays.sort(longs);
    Arrays.sort(chars);
    Arrays.sort(bytes);
    Arrays.sort(shorts);
    Arrays.fill(flags, 1, 2, true);
    Object[] all = {
        doubles, floats, longs, chars, bytes, shorts, flags, null, new int[][] {{1}, {}}, "text"};
    Trace.note(Arrays.deepToString(all) + Arrays.deepHashCode(all)
        + Arrays.deepEquals(all, all.clone())
        + Arrays.deepEquals(new Object[] {new int[0]}, new Object[] {new long[0]})
        + Arrays.equals(doubles, doubles.clone()) + Arrays.equals(chars, null)
        + Arrays.hashCode(flags) + Arrays.binarySearch(doubles, 0.0)
        + Arrays.binarySearch(chars, 'c'));
    Arrays.fill(doubles, 1);
    Arrays.fill(chars, 'z');
    Trace.note(Arrays.toString(Arrays.copyOf(doubles, 6))
        + Arrays.toString(Arrays.copyOfRange(longs, 1, 3)) + Arrays.toString(chars)
        + Arrays.toString((int[]) null));
    all[0] = all;
    Trace.note(Arrays.deepToString(all));
  }

  static void collections() {
    List<Integer> list = new ArrayList<>();
    for (int number : numbers(random.nextInt(8) == 0 ? 90 : 12)) {
      list.add(number);
    }
    Collections.shuffle(list, random);
    Collections.rotate(list, random.nextInt(30) - 15);
    Collections.reverse(list);
    Trace.note(list);
    Trace.of("extremes",
        () -> Collections.min(list) + " " + Collections.max(list)
            + Collections.min(list, Comparator.comparingInt(x -> x % 4))
            + Collections.max(list, Comparator.comparingLong(x -> x % 4)));
    Trace.note(Collections.frequency(list, 3) + " " + Collections.disjoint(list, List.of(1, 2))
        + Collections.disjoint(Set.of(4, 5), list));
    if (list.size() < 32) {
      list.sort((a, b) -> a % 5 > b % 5 ? 1 : -1);
      Trace.note(list);
    }
    list.sort(Comparator.<Integer>comparingDouble(x -> x % 3)
            .reversed()
            .thenComparing(x -> x % 2)
            .thenComparingInt(x -> x / 10));
    Trace.note(list);
    list.sort(Comparator.nullsLast(Comparator.<Integer>naturalOrder()).reversed());
    Trace.note(Collections.binarySearch(list, 7, Comparator.reverseOrder()));
    Collections.sort(list);
    Trace.note(Collections.binarySearch(list, 7));
    Trace.run("swap", () -> Collections.swap(list, 0, 4));
    Trace.run("copy", () -> Collections.copy(list, List.of(1, 2, 3)));
    Trace.note(list);
    Collections.fill(list, 1);
    Trace.note(list);
  }

  static void functions() {
    Function<Integer, Integer> twice = x -> x * 2;
    Predicate<Integer> even = x -> x % 2 == 0;
    IntPredicate small = x -> x < 3;
    BiFunction<Integer, Integer, Integer> sum = Integer::sum;
    Consumer<Object> note = Trace::note;
    Trace.note(twice.andThen(x -> x + 1).compose((Integer x) -> x - 3).apply(5) + " "
        + even.negate().or(Predicate.isEqual(4)).and(Predicate.not(x -> x > 9)).test(4)
        + small.negate().and(x -> x > 0).test(5) + sum.andThen(twice).apply(1, 2)
        + Function.identity().apply("a") + UnaryOperator.identity().apply("b")
        + BinaryOperator.<Integer>maxBy(Comparator.naturalOrder()).apply(1, 2));
    note.andThen(note).accept("again");
    for (Optional<Integer> maybe : List.of(Optional.of(2), Optional.<Integer>ofNullable(null))) {
      Trace.note(maybe + " " + maybe.isPresent() + maybe.isEmpty() + maybe.orElse(1)
          + maybe.orElseGet(() -> 3) + maybe.filter(even) + maybe.map(twice)
          + maybe.flatMap(x -> Optional.empty()) + maybe.or(() -> Optional.of(9)) + maybe.hashCode()
          + maybe.equals(Optional.of(2)) + (maybe == Optional.<Integer>empty())
          + maybe.stream().count());
      Trace.of("get", maybe::get);
      Trace.of("or throw", () -> maybe.orElseThrow(() -> new IllegalStateException("none")));
      maybe.ifPresent(note);
      maybe.ifPresentOrElse(note, () -> Trace.note("else"));
    }
    Trace.note(Objects.hash(1, "a", null) + Objects.toString(null, "-") + Objects.equals(null, null)
        + Objects.isNull(1) + Objects.nonNull(1) + Objects.requireNonNullElse(null, 2)
        + Objects.compare(1, 2, Comparator.reverseOrder()));
    Trace.note(Side.RIGHT.compareTo(Side.LEFT) + Side.RIGHT.name()
        + Side.RIGHT.getDeclaringClass().getSimpleName() + Enum.valueOf(Side.class, "LEFT")
        + String.class.cast("a"));
    Trace.note(EnumSet.of(Shape.ROUND));
    Trace.of("constant", () -> Side.valueOf("UP"));
  }

  static void exceptions() {
    Throwable cause = new IOException("disk");
    Throwable[] all = {new Throwable(), new Exception(cause), new Error("m", cause),
        new RuntimeException((Throwable) null), new IllegalArgumentException(cause),
        new IllegalStateException("m", cause), new UnsupportedOperationException("m"),
        new SecurityException(), new ArithmeticException("m"), new NegativeArraySizeException(),
        new ArrayStoreException("m"), new NumberFormatException(), new IndexOutOfBoundsException(1),
        new ArrayIndexOutOfBoundsException(2), new StringIndexOutOfBoundsException(3),
        new InterruptedException(), new CloneNotSupportedException("m"),
        new ClassNotFoundException("m"), new NoClassDefFoundError(),
        new IncompatibleClassChangeError(), new FileNotFoundException("m"),
        new NoSuchElementException(cause), new ConcurrentModificationException(),
        new EmptyStackException(), new AssertionError(cause), new AssertionError(3),
        new ExceptionInInitializerError(cause), new ExceptionInInitializerError("m"),
        new NullPointerException("m"), new ClassCastException("m")};
    for (Throwable thrown : all) {
      Trace.note(thrown + thrown.getLocalizedMessage() + thrown.getCause());
      Trace.of("initCause", () -> thrown.initCause(cause).getCause());
      thrown.addSuppressed(cause);
      Trace.note(Arrays.toString(thrown.getSuppressed()));
    }
    Trace.run("self", () -> cause.addSuppressed(cause));
    Trace.of("self", () -> cause.initCause(cause));
    try {
      Thread.sleep(0);
      Objects.requireNonNull(null, "message");
    } catch (InterruptedException | NullPointerException e) {
      Trace.note(e.getMessage());
    }
  }

  static void logging() {
    Logger logger = Logger.getLogger("lift");
    logger.fine("unseen");
    logger.finest(() -> {
      Trace.note("not asked");
      return "";
    });
    logger.log(Level.CONFIG, "unseen {0}", 1);
    Trace.note(logger.getName() + logger.isLoggable(Level.INFO) + logger.isLoggable(Level.FINE));
    for (Level level : List.of(Level.OFF, Level.SEVERE, Level.WARNING, Level.INFO, Level.CONFIG,
             Level.FINE, Level.FINER, Level.FINEST, Level.ALL)) {
      Trace.note(level + level.getName() + level.intValue());
    }
  }

  /** The library's own fields and methods must not capture a subclass's names. */
  static void subclasses() {
    int size = 7;
    String items = "items";
    String table = "table";
    String stamp = "stamp";
    Trace.note(new ArrayList<Object>() {
      {
        add(size);
        add(items);
        add(stamp);
      }
    });
    Trace.note(new HashMap<Object, Object>() {
      {
        put(table, size);
      }
    });
    Set<Integer> counting = new HashSet<>() {
      public boolean add(Integer item) {
        Trace.note("adding " + item);
        return super.add(item);
      }
    };
    counting.addAll(List.of(1, 2));
    Random fixed = new Random() {
      protected int next(int bits) {
        return 5;
      }
    };
    Trace.note(fixed.nextInt(3));
  }

  public static void main(String[] arguments) {
    for (int i = 0; i < 100 * Trace.SCALE; i++) {
      arrays();
    }
    otherArrays();
    Trace.end("Arrays");
    for (int i = 0; i < 40 * Trace.SCALE; i++) {
      collections();
    }
    Trace.end("Collections");
    functions();
    Trace.end("functions");
    exceptions();
    Trace.end("exceptions");
    logging();
    Trace.end("logging");
    subclasses();
    Trace.end("subclasses");
  }
}
