import java.util.*;
import java.util.concurrent.atomic.*;
import library.Trace;

/** The boxes, Math, seeded generators and the atomics. */
public class library_numbers {
  static final Random random = new Random(5);
  static final double[] SPECIAL = {0.0, -0.0, 0.5, -0.5, 1, -1, 2.5, -2.5, 0.49999999999999994,
      1e-3, 1e7, 1e15, -1e300, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY,
      Double.MAX_VALUE, Double.MIN_VALUE};

  static long whole() {
    return random.nextInt(5) == 0 ? new long[] {0, -1, 1, Integer.MIN_VALUE, Integer.MAX_VALUE,
                                        Long.MIN_VALUE, Long.MAX_VALUE}[random.nextInt(7)]
                                  : random.nextLong() >> random.nextInt(64);
  }

  static double real() {
    return random.nextInt(3) == 0
        ? SPECIAL[random.nextInt(SPECIAL.length)]
        : (random.nextDouble() - 0.5) * (1 << random.nextInt(24)) / (1 << random.nextInt(20));
  }

  static String bits(double... values) {
    StringBuilder out = new StringBuilder();
    for (double value : values) {
      out.append(Long.toHexString(Double.doubleToLongBits(value))).append(' ');
    }
    return out.toString();
  }

  static void integers() {
    long a = whole();
    long b = whole();
    int i = (int) a;
    int j = (int) b;
    int radix = random.nextInt(38);
    Trace.note(Integer.toString(i, radix) + Integer.toHexString(i) + Integer.toBinaryString(i)
        + Integer.toOctalString(i) + Integer.compare(i, j) + Integer.signum(i) + Integer.bitCount(i)
        + Integer.highestOneBit(i) + Integer.lowestOneBit(i) + Integer.numberOfLeadingZeros(i)
        + Integer.numberOfTrailingZeros(i) + Integer.rotateLeft(i, j) + Integer.rotateRight(i, j)
        + Integer.sum(i, j) + Integer.min(i, j) + Integer.max(i, j));
    Trace.note(Long.toString(a, radix) + Long.toHexString(a) + Long.toBinaryString(a)
        + Long.toOctalString(a) + Long.compare(a, b) + Long.signum(a) + Long.bitCount(a)
        + Long.highestOneBit(a) + Long.lowestOneBit(a) + Long.numberOfLeadingZeros(a)
        + Long.numberOfTrailingZeros(a) + Long.rotateLeft(a, j) + Long.rotateRight(a, j)
        + Long.sum(a, b) + Long.min(a, b) + Long.max(a, b));
    for (Number box : new Number[] {a, i, (short) i, (byte) i, (double) a, (float) a}) {
      Trace.note(box.byteValue() + " " + box.shortValue() + box.intValue() + box.longValue()
          + bits(box.floatValue(), box.doubleValue()) + box.hashCode() + box.equals(i));
    }
    Trace.note((Integer.valueOf(i % 200) == Integer.valueOf(i % 200)) + " "
        + (Long.valueOf(a % 200) == Long.valueOf(a % 200)) + Short.compare((short) i, (short) j)
        + Byte.valueOf((byte) i).compareTo((byte) j) + Byte.toUnsignedInt((byte) i)
        + Short.toUnsignedInt((short) i) + Math.abs(i) + Math.abs(a));
    Trace.of("floor",
        () -> Math.floorDiv(i, j) + " " + Math.floorMod(i, j) + Math.floorDiv(a, b)
            + Math.floorMod(a, b) + Math.floorMod(a, j));
    Trace.of("add", () -> Math.addExact(i, j));
    Trace.of("add", () -> Math.addExact(a, b));
    Trace.of("subtract", () -> Math.subtractExact(i, j));
    Trace.of("subtract", () -> Math.subtractExact(a, b));
    Trace.of("multiply", () -> Math.multiplyExact(i, j));
    Trace.of("multiply", () -> Math.multiplyExact(a, b));
    Trace.of("negate",
        () -> Math.negateExact(i) + " " + Math.incrementExact(a) + Math.decrementExact(a)
            + Math.toIntExact(a));
    String text =
        random.nextBoolean() ? Long.toString(a, radix) : a + (random.nextBoolean() ? "0" : "");
    parse(text, radix);
  }

  static void parse(String text, int radix) {
    Trace.of("int", () -> Integer.parseInt(text, radix));
    Trace.of("long", () -> Long.parseLong(text, radix));
    Trace.of("boxes",
        () -> Long.valueOf(text) + " " + Integer.valueOf(text) + Short.valueOf(text)
            + Byte.valueOf(text));
  }

  static void reals() {
    double a = real();
    double b = real();
    float f = (float) a;
    float g = (float) b;
    Trace.note(a + " " + Double.compare(a, b) + Double.valueOf(a).equals(b) + Double.hashCode(a)
        + Double.isNaN(a) + Double.isInfinite(a) + Double.isFinite(a) + Float.compare(f, g)
        + Float.hashCode(f) + Float.isFinite(f) + Math.round(a) + Math.round(f)
        + (Math.abs(f) < 1e7 ? f : 0));
    Trace.note(bits(Math.abs(a), Math.abs(f), Math.min(a, b), Math.max(a, b), Math.min(f, g),
        Math.max(f, g), Math.signum(a), Math.floor(a), Math.ceil(a), Math.rint(a), Math.sqrt(a),
        Math.toRadians(a), Math.toDegrees(a), Math.nextUp(a), Math.nextDown(a), Math.nextUp(f),
        Math.nextDown(f), StrictMath.floor(a), Double.parseDouble("" + a),
        Float.parseFloat(Math.abs(a) < 1e30 && Math.abs(a) > 1e-30 ? "" + a : "0")));
    // Java allows these an error in the last place, which rounding to a float hides.
    for (double value : new double[] {Math.sin(a), Math.cos(a), Math.tan(a), Math.asin(a),
             Math.acos(a), Math.atan(a), Math.sinh(a), Math.cosh(a), Math.tanh(a), Math.exp(a),
             Math.expm1(a), Math.log(a), Math.log10(a), Math.log1p(a), Math.cbrt(a), Math.pow(a, b),
             Math.atan2(a, b), Math.hypot(a, b)}) {
      Trace.note(Float.floatToIntBits((float) value));
    }
  }

  static void generators() {
    Random seeded = new Random(whole());
    int i = (int) whole();
    int j = (int) whole();
    long a = whole();
    long b = whole();
    double x = real();
    double y = real();
    Trace.of("int", () -> seeded.nextInt(i));
    Trace.of("ints", () -> seeded.nextInt(i, j));
    Trace.of("long", () -> seeded.nextLong(a));
    Trace.of("longs", () -> seeded.nextLong(a, b));
    Trace.of("double", () -> bits(seeded.nextDouble(x)));
    Trace.of("doubles", () -> bits(seeded.nextDouble(x, y)));
    Trace.note(seeded.nextBoolean() + " " + seeded.nextFloat() + seeded.nextInt(16)
        + seeded.nextInt(3, 11) + seeded.nextLong(8));
    seeded.setSeed(a);
    Trace.note(seeded.nextInt());
  }

  static void atomics() {
    AtomicInteger i = new AtomicInteger(3);
    AtomicLong l = new AtomicLong();
    AtomicBoolean b = new AtomicBoolean();
    AtomicReference<String> r = new AtomicReference<>("a");
    Trace.note(i.incrementAndGet() + " " + i.getAndIncrement() + i.decrementAndGet()
        + i.getAndDecrement() + i.addAndGet(5) + i.getAndAdd(2) + i.getAndSet(7)
        + i.compareAndSet(7, 8) + i.compareAndSet(7, 9) + i.updateAndGet(x -> x * 2)
        + i.getAndUpdate(x -> x + 1) + i.accumulateAndGet(4, Math::max) + i.doubleValue() + i);
    l.set(1L << 40);
    Trace.note(l.incrementAndGet() + " " + l.intValue() + l.updateAndGet(x -> x / 2)
        + b.compareAndSet(false, true) + b.getAndSet(false) + b.get() + r.updateAndGet(x -> x + "b")
        + r.compareAndSet("ab", "c") + r.get());
    Trace.note(Boolean.parseBoolean("TRUE") + " " + Boolean.valueOf("no")
        + (Boolean.valueOf(true) == Boolean.TRUE) + Boolean.FALSE.hashCode()
        + Boolean.compare(true, false) + Boolean.logicalXor(true, true)
        + Boolean.logicalAnd(true, false) + Boolean.logicalOr(true, false));
  }

  public static void main(String[] arguments) {
    for (int i = 0; i < 80 * Trace.SCALE; i++) {
      integers();
    }
    for (String text : new String[] {null, "", "-", "+", "+7", "-0", " 1", "1.0", "2147483648",
             "-2147483648", "9223372036854775808", "-9223372036854775808"}) {
      parse(text, 10);
    }
    Trace.end("integers");
    for (int i = 0; i < 150 * Trace.SCALE; i++) {
      reals();
    }
    for (String text :
        new String[] {null, "", " 1.5 ", ".5", "5.", ".", "1e", "1e+2", "-1E-2f", "2d", "1..2",
            "1.2.3x", "1x.2.3", "NaN", "-Infinity", "inf", "nan", "+-1", "1 2", "f", "-"}) {
      Trace.of("parse " + text, () -> Double.valueOf(text) + " " + Float.valueOf(text));
    }
    Trace.note(Float.MAX_VALUE + " " + Float.MIN_VALUE + 1e18 + 1e10f + Math.pow(10, 15)
        + Math.pow(-3, 7) + Math.log10(1000) + Math.cbrt(27));
    Trace.end("reals");
    for (int i = 0; i < 80 * Trace.SCALE; i++) {
      generators();
    }
    Trace.end("Random");
    atomics();
    Trace.end("atomics");
  }
}
