package java.util;

import doxa.lang.Model;
import java.io.Serializable;

/** With a seed it is Java's generator. Without one, each number is a choice of the model. */
public class Random implements Serializable {
  private static final long MULTIPLIER = 0x5deece66dL;
  private static final long MASK = (1L << 48) - 1;
  private static final long UNSEEDED = -1;
  private static final int MOST_OPTIONS = 4096;

  private long state = UNSEEDED;

  public Random() {}

  public Random(long seed) {
    setSeed(seed);
  }

  public void setSeed(long seed) {
    state = (seed ^ MULTIPLIER) & MASK;
  }

  /** What the linker calls where the seed is not known, as when it comes from the clock. */
  final void unseed() {
    state = UNSEEDED;
  }

  protected int next(int bits) {
    if (state == UNSEEDED) {
      return draw(0, 1L << bits);
    }
    state = (state * MULTIPLIER + 11) & MASK;
    return (int) (state >>> 48 - bits);
  }

  /** A subclass may have numbers of its own, which then decide everything else. */
  public final boolean isChoosing$() {
    return state == UNSEEDED && !Model.isUsers(this);
  }

  /** How far above {@code least} the number is. */
  private static int draw(long least, long count) {
    if (count <= 0 || count > MOST_OPTIONS) {
      throw Model.unsupported("a random number with more than " + MOST_OPTIONS + " values");
    }
    if (count == 1) {
      return 0;
    }
    int index = Model.uniform((int) count);
    if (Model.isRecorded()) {
      Model.note("draws " + (least + index));
    }
    return index;
  }

  public boolean nextBoolean() {
    if (!isChoosing$()) {
      return next(1) != 0;
    }
    boolean value = Model.uniform(2) != 0;
    if (Model.isRecorded()) {
      Model.note("draws " + value);
    }
    return value;
  }

  public int nextInt() {
    return next(32);
  }

  /** What the compiler calls for {@code nextInt() % divisor}, where that is a positive constant. */
  public final int nextRemainder$(int divisor) {
    if (!isChoosing$() || divisor > MOST_OPTIONS / 2) {
      return nextInt() % divisor;
    }
    // How many ints leave each remainder, from 1 - divisor up.
    double[] counts = new double[2 * divisor - 1];
    for (int size = 0; size < divisor; size++) {
      counts[divisor - 1 + size] += (Integer.MAX_VALUE - size) / divisor + 1L;
      counts[divisor - 1 - size] += ((1L << 31) - size) / divisor + (size == 0 ? 0 : 1);
    }
    int remainder = Model.weighted(counts) - (divisor - 1);
    if (Model.isRecorded()) {
      Model.note("draws " + remainder);
    }
    return remainder;
  }

  public int nextInt(int bound) {
    checkBound(bound > 0);
    if (isChoosing$()) {
      return draw(0, bound);
    }
    if ((bound & bound - 1) == 0) {
      return (int) (bound * (long) next(31) >> 31);
    }
    int bits = next(31);
    while (bits - bits % bound + (bound - 1) < 0) {
      bits = next(31);
    }
    return bits % bound;
  }

  public int nextInt(int origin, int bound) {
    checkRange(origin < bound);
    if (isChoosing$()) {
      return origin + draw(origin, (long) bound - origin);
    }
    int count = bound - origin;
    int bits = nextInt();
    if ((count & count - 1) == 0) {
      return origin + (bits & count - 1);
    }
    if (count < 0) {
      while (bits < origin || bits >= bound) {
        bits = nextInt();
      }
      return bits;
    }
    for (bits >>>= 1; bits - bits % count + (count - 1) < 0;) {
      bits = nextInt() >>> 1;
    }
    return origin + bits % count;
  }

  public long nextLong() {
    return ((long) next(32) << 32) + next(32);
  }

  public long nextLong(long bound) {
    checkBound(bound > 0);
    return nextLong(0, bound);
  }

  public long nextLong(long origin, long bound) {
    checkRange(origin < bound);
    long count = bound - origin;
    if (isChoosing$()) {
      return origin + draw(origin, count);
    }
    long bits = nextLong();
    if ((count & count - 1) == 0) {
      return origin + (bits & count - 1);
    }
    if (count < 0) {
      while (bits < origin || bits >= bound) {
        bits = nextLong();
      }
      return bits;
    }
    for (bits >>>= 1; bits - bits % count + (count - 1) < 0;) {
      bits = nextLong() >>> 1;
    }
    return origin + bits % count;
  }

  public float nextFloat() {
    return next(24) / (float) (1 << 24);
  }

  public double nextDouble() {
    return isChoosing$() ? Model.uniformDouble()
                        : (((long) next(26) << 27) + next(27)) / (double) (1L << 53);
  }

  public double nextDouble(double bound) {
    if (!(bound > 0 && Double.isFinite(bound))) {
      throw new IllegalArgumentException("bound must be finite and positive");
    }
    return below(nextDouble() * bound, bound);
  }

  public double nextDouble(double origin, double bound) {
    checkRange(origin < bound && Double.isFinite(bound - origin));
    return below(nextDouble() * (bound - origin) + origin, bound);
  }

  /** Rounding may have reached the bound. */
  private static double below(double value, double bound) {
    return value < bound ? value : Math.nextDown(bound);
  }

  public double nextGaussian() {
    throw Model.unsupported("Random.nextGaussian");
  }

  private static void checkBound(boolean isPositive) {
    if (!isPositive) {
      throw new IllegalArgumentException("bound must be positive");
    }
  }

  private static void checkRange(boolean isFilled) {
    if (!isFilled) {
      throw new IllegalArgumentException("bound must be greater than origin");
    }
  }
}
