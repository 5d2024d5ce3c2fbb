package doxa.cartago;

import doxa.lang.Model;

/**
 * What CArtAgO does by reflection. jacamo/dispatch.cpp overrides these methods in each artifact
 * class. A key is name/arity, or name/_ for an operation that takes any number of arguments. The
 * dollar signs keep the names apart from those that users choose.
 */
public abstract class Reflected {
  public Kernel kernel$;

  /** The arguments do not fit the parameters. */
  static final class Mismatch extends RuntimeException {}

  /** The number of the operation's parameters, or -1. It is 0 for the bare name of one. */
  public int parameters$(String key) {
    return -1;
  }

  public void operate$(String key, Object[] arguments) throws Exception {}

  /** Whether the operation's guard lets it start. */
  public boolean permits$(String key, Object[] arguments) throws Exception {
    return true;
  }

  public boolean guard$(String key, Object[] arguments) throws Exception {
    throw new IllegalArgumentException("no guard " + key);
  }

  /** False if there is no init() with so many parameters. */
  public boolean init$(Object[] arguments) throws Exception {
    return false;
  }

  public boolean hasPort$(String name) {
    return false;
  }

  public abstract void dispose$();

  protected static Error unsupported$(String what) {
    return Model.unsupported(what);
  }

  // Method.invoke() unboxes and widens, and does nothing else.

  protected static Object fit$(Object value, boolean fits) {
    if (value != null && !fits) {
      throw new Mismatch();
    }
    return value;
  }

  private static Object exactly(Object value, boolean fits) {
    if (!fits) {
      throw new Mismatch();
    }
    return value;
  }

  protected static boolean boolean$(Object value) {
    return (Boolean) exactly(value, value instanceof Boolean);
  }

  protected static char char$(Object value) {
    return (Character) exactly(value, value instanceof Character);
  }

  protected static byte byte$(Object value) {
    return (Byte) exactly(value, value instanceof Byte);
  }

  protected static short short$(Object value) {
    if (value instanceof Short) {
      return (Short) value;
    }
    return byte$(value);
  }

  protected static int int$(Object value) {
    if (value instanceof Integer) {
      return (Integer) value;
    }
    return value instanceof Character ? (int) char$(value) : (int) short$(value);
  }

  protected static long long$(Object value) {
    return value instanceof Long ? ((Long) value).longValue() : int$(value);
  }

  protected static float float$(Object value) {
    return value instanceof Float ? ((Float) value).floatValue() : long$(value);
  }

  protected static double double$(Object value) {
    boolean isReal = value instanceof Double || value instanceof Float;
    return isReal ? ((Number) value).doubleValue() : long$(value);
  }
}
