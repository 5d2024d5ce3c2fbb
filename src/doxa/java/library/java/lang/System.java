package java.lang;

import doxa.lang.Model;
import doxa.lang.SystemProperties;
import doxa.lang.Threads;
import doxa.window.Inert;
import java.io.PrintStream;
import java.util.Objects;

public final class System {
  public static final PrintStream out = new Console(true);
  public static final PrintStream err = new Console(false);

  private System() {}

  /** As arraycopy, for arrays and bounds that are known to be right. */
  public static native void copyArray(Object source, int from, Object target, int to, int count);

  public static void arraycopy(Object source, int from, Object target, int to, int count) {
    if (source == null || target == null) {
      throw new NullPointerException();
    }
    int sourceLength = Model.arrayLength(source);
    int targetLength = Model.arrayLength(target);
    if (sourceLength < 0 || targetLength < 0
        || source.getClass() != target.getClass()
            && !(source instanceof Object[] && target instanceof Object[])) {
      throw Model.unsupported("System.arraycopy between different kinds of array");
    }
    if (from < 0) {
      throw outside("source index " + from, source);
    }
    if (to < 0) {
      throw outside("destination index " + to, target);
    }
    if (count < 0) {
      throw new ArrayIndexOutOfBoundsException("arraycopy: length " + count + " is negative");
    }
    if (count > sourceLength - from) {
      throw outside("last source index " + ((long) from + count), source);
    }
    if (count > targetLength - to) {
      throw outside("last destination index " + ((long) to + count), target);
    }
    copyArray(source, from, target, to, count);
  }

  private static RuntimeException outside(String index, Object array) {
    String type = array instanceof Object[] ? "object array[]" : array.getClass().getSimpleName();
    return new ArrayIndexOutOfBoundsException("arraycopy: " + index + " out of bounds for "
        + type.replace("]", Model.arrayLength(array) + "]"));
  }

  public static String lineSeparator() {
    return "\n";
  }

  public static String getProperty(String key) {
    return SystemProperties.get(key);
  }

  public static String getProperty(String key, String otherwise) {
    String value = getProperty(key);
    return value == null ? otherwise : value;
  }

  public static String setProperty(String key, String value) {
    return SystemProperties.set(key, Objects.requireNonNull(value));
  }

  public static void gc() {}

  public static void exit(int status) {
    Threads.exit();
  }

  @Inert
  public static native long currentTimeMillis();

  @Inert
  public static native long nanoTime();

  private static final class Console extends PrintStream {
    Console(boolean isShown) {
      super(isShown);
    }
  }
}
