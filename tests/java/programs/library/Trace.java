package library;

import java.util.function.Supplier;

/** Sums up what a test of the library sees. To find a difference, turn IS_VERBOSE on. */
public final class Trace {
  /** How many times the usual number of random operations to try. */
  public static final int SCALE = 1;

  private static final boolean IS_VERBOSE = false;

  private static long checksum;
  private static int count;

  private Trace() {}

  public static void note(Object value) {
    String text = String.valueOf(value);
    checksum = checksum * 1000003 + text.hashCode();
    count++;
    if (IS_VERBOSE) {
      System.out.println(text);
    }
  }

  public static void of(String label, Supplier<Object> action) {
    try {
      note(label + ": " + action.get());
    } catch (NullPointerException | ClassCastException e) {
      // Their messages quote the library's own code.
      note(label + ": " + e.getClass().getName());
    } catch (RuntimeException e) {
      note(label + ": " + e);
    }
  }

  public static void run(String label, Runnable action) {
    of(label, () -> {
      action.run();
      return "done";
    });
  }

  public static void end(String section) {
    System.out.println(section + ": " + count + " values, " + Long.toHexString(checksum));
    checksum = 0;
    count = 0;
  }
}
