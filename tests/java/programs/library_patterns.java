import java.io.PrintWriter;
import java.io.StringWriter;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.util.*;
import java.util.concurrent.*;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import library.Trace;

/** Patterns, formats of numbers, bit sets, loggers, and what one thread sees of concurrent classes. */
public class library_patterns {
  static Random random = new Random(21);

  static String pick(String... options) {
    return options[random.nextInt(options.length)];
  }

  static String letter() {
    return pick("a", "B", "\\w", "\\W", ".", "[^a]", "[A-b]", "\\p{Upper}", "\\P{Alpha}", "\\x61",
        "[\\p{Punct}b]", "\\Q.\\E", "\\s", "\\u0042");
  }

  static String piece(int depth) {
    switch (random.nextInt(depth > 1 ? 5 : 10)) {
      case 0: return pick("^", "$", "\\b", "\\B", "\\A", "\\z", "\\Z", "(?i)");
      case 1: return letter() + pick("*", "+", "?", "*?", "{1,2}");
      case 2: return pick("(?=", "(?!", "(?<=", "(?<!") + letter() + pick("", letter()) + ")";
      case 5: return "(" + piece(depth + 1) + "|" + piece(depth + 1) + ")";
      case 6: return pick("(", "(?:", "(?i:") + letter() + piece(depth + 1) + ")" + pick("", "?");
      default: return letter();
    }
  }

  static void patterns() {
    String source = piece(0) + piece(0) + pick("", piece(0));
    int flags = random.nextInt(64) & (Pattern.CASE_INSENSITIVE | Pattern.MULTILINE | Pattern.DOTALL);
    String text = "";
    for (int left = random.nextInt(7); left > 0; left--) {
      text += pick("a", "A", "b", "B", ".", " ", "\n", "\r\n", "_");
    }
    Matcher matcher = Pattern.compile(source, flags).matcher(text);
    StringBuffer out = new StringBuffer(source + " " + flags + " " + text + ": ");
    while (matcher.find()) {
      out.append(matcher.start()).append(matcher.group(matcher.groupCount()));
      matcher.appendReplacement(out, "<$0>");
    }
    Trace.note(matcher.appendTail(out) + " " + matcher.reset().matches() + matcher.lookingAt()
        + Arrays.toString(matcher.pattern().split(text)) + matcher.replaceFirst("-"));
  }

  static void numbers() {
    String pattern = pick("", "$", "n ") + pick("#", "0", "00", "#,###", "#,##0", "##0")
        + pick("", ".0", ".00", ".#", ".##", ".0#") + pick("", "%", " m");
    String used = random.nextInt(8) == 0 ? pick(".##", ".00", ".0#") : pattern;
    double value = (random.nextInt(4001) - 1000) / Double.parseDouble(pick("1", "8", "1000", "0.001"));
    Trace.note(used + " " + value + " " + new DecimalFormat(used).format(value) + " "
        + new DecimalFormat(used).format((int) value));
  }

  static void bits(BitSet one, BitSet other) {
    int at = random.nextInt(140) - 2;
    int to = at + random.nextInt(70) - 3;
    Trace.run("bits", () -> {
      switch (random.nextInt(8)) {
        case 0 -> one.set(at);
        case 1 -> one.clear(at, to);
        case 2 -> one.flip(at, to);
        case 3 -> one.and(other);
        case 4 -> one.xor(other);
        case 5 -> one.andNot(other);
        case 6 -> Trace.note(one.nextSetBit(at) + " " + one.nextClearBit(at));
        default -> one.or(other);
      }
    });
    Trace.note(one.hashCode() + " " + one.length() + one.cardinality() + one.intersects(other));
  }

  static void queue(BlockingQueue<Integer> queue) throws InterruptedException {
    queue.put(3);
    Trace.of("add", () -> queue.add(1) && queue.add(2));
    Trace.of("null", () -> queue.offer(null));
    Trace.note(queue.remainingCapacity() + " " + queue.contains(1) + queue.take() + queue.peek());
    List<Integer> rest = new ArrayList<>();
    Trace.note(queue.drainTo(rest) + " " + rest + queue.poll(0, TimeUnit.SECONDS) + queue);
  }

  public static void main(String[] arguments) throws Exception {
    for (int i = 0; i < 300 * Trace.SCALE; i++) {
      patterns();
    }
    Matcher named = Pattern.compile("(?<key>\\w+)=(?<n>\\d)+" + Pattern.quote("\\E.")).matcher("k=12\\E.");
    Trace.of("early", () -> named.group());
    Trace.note(named.matches() + named.group("key") + named.group("n"));
    Trace.of("name", () -> named.group("other"));
    Trace.of("number", () -> named.group(3));
    Trace.end("patterns");
    for (int i = 0; i < 60 * Trace.SCALE; i++) {
      numbers();
    }
    NumberFormat plain = NumberFormat.getInstance(Locale.US);
    plain.setMinimumFractionDigits(1);
    Trace.note(plain.format(1234.5678) + plain.format(2) + String.format(Locale.ROOT, "%.2f", 0.125));
    Trace.end("numbers");
    BitSet[] sets = {new BitSet(), new BitSet(5)};
    for (int i = 0; i < 100 * Trace.SCALE; i++) {
      bits(sets[i % 2], sets[1 - i % 2]);
    }
    Trace.note(sets[0] + " " + sets[0].equals(sets[0].clone()));
    Trace.end("bits");

    Logger parent = Logger.getLogger("a");
    Logger child = Logger.getLogger("a.b.c");
    parent.setLevel(Level.FINE);
    Trace.note(child.isLoggable(Level.FINE) + " " + child.isLoggable(Level.FINER) + child.getLevel()
        + parent.getLevel() + Logger.getLogger("ab").isLoggable(Level.FINE));
    Trace.note(System.getProperty("no.such", "none") + System.setProperty("no.such", "1")
        + System.getProperty("no.such") + System.getProperty("line.separator"));
    Dictionary<Integer, String> labels = new Hashtable<>();
    Trace.note(labels.put(1, "a") + labels.get(1) + labels.keys().nextElement());
    StringWriter text = new StringWriter();
    try (PrintWriter writer = new PrintWriter(text)) {
      writer.print(1);
      writer.println(true);
      writer.append('c').printf("%3d", 4).println(0.1f);
      writer.close();
      writer.print("lost");
    }
    Trace.note(text);
    Trace.end("settings");

    queue(new ArrayBlockingQueue<>(2));
    queue(new LinkedBlockingQueue<>());
    queue(new LinkedBlockingDeque<>(2));
    queue(new PriorityBlockingQueue<>());
    for (TimeUnit from : TimeUnit.values()) {
      Trace.note(from.toMillis(-90_001) + " " + from.toNanos(1L << 40) + " " + from.toMinutes(119));
    }
    Semaphore permits = new Semaphore(2);
    Trace.note(permits.tryAcquire(3) + " " + permits.tryAcquire() + permits.drainPermits());
    Map<String, Integer> map = Collections.synchronizedMap(new TreeMap<>(Map.of("a", 1)));
    map.put("b", 2);
    map.merge("a", 5, Integer::sum);
    map.keySet().remove("b");
    List<Integer> list = Collections.synchronizedList(new ArrayList<>(List.of(3, 1, 2)));
    list.subList(0, 2).sort(null);
    Trace.note(map + " " + list + list.equals(List.of(1, 3, 2)) + List.of(1, 3, 2).equals(list)
        + new CopyOnWriteArraySet<>(List.of(2, 1, 2)) + new ConcurrentLinkedDeque<>(list).pollLast());
    FutureTask<Integer> task = new FutureTask<>(() -> 1 / permits.availablePermits());
    task.run();
    try {
      task.get();
    } catch (ExecutionException e) {
      Trace.note(e + " " + task.cancel(true) + task.isDone());
    }
    Trace.end("concurrent");
  }
}
