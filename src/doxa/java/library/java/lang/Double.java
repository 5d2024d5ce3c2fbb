package java.lang;

import doxa.lang.Model;
import doxa.lang.Numbers;

public final class Double extends Number implements Comparable<Double> {
  public static final double POSITIVE_INFINITY = 1.0 / 0.0;
  public static final double NEGATIVE_INFINITY = -1.0 / 0.0;
  public static final double NaN = 0.0 / 0.0;
  public static final double MAX_VALUE = 1.7976931348623157e308;
  public static final double MIN_VALUE = 4.9e-324;
  public static final double MIN_NORMAL = 2.2250738585072014e-308;
  public static final int SIZE = 64;
  public static final int BYTES = 8;

  private final double value;

  public Double(double value) {
    this.value = value;
  }

  public Double(String text) {
    value = parseDouble(text);
  }

  public static Double valueOf(String text) {
    return valueOf(parseDouble(text));
  }

  public byte byteValue() {
    return (byte) value;
  }

  public short shortValue() {
    return (short) value;
  }

  public int intValue() {
    return (int) value;
  }

  public long longValue() {
    return (long) value;
  }

  public float floatValue() {
    return (float) value;
  }

  public double doubleValue() {
    return value;
  }

  public static Double valueOf(double value) {
    return new Double(value);
  }

  public static double parseDouble(String text) {
    return Numbers.parseReal(text, false);
  }

  private static native String digits(double value);

  public static String toString(double value) {
    String random = Model.randomText(value);
    if (random != null) {
      return random;
    }
    // Java has literals for these, which == can tell.
    if (value == 0) {
      return 1 / value > 0 ? "0.0" : "-0.0";
    }
    return isFinite(value) ? digits(value)
        : value > 0        ? "Infinity"
        : value < 0        ? "-Infinity"
                           : "NaN";
  }

  public static native double longBitsToDouble(long bits);

  private static native long bits(double value);

  public static long doubleToLongBits(double value) {
    return value != value ? 0x7ff8000000000000L : bits(value);
  }

  public static boolean isNaN(double value) {
    return value != value;
  }

  public boolean isNaN() {
    return isNaN(value);
  }

  public static boolean isInfinite(double value) {
    return value > MAX_VALUE || value < -MAX_VALUE;
  }

  public boolean isInfinite() {
    return isInfinite(value);
  }

  public static boolean isFinite(double value) {
    return value >= -MAX_VALUE && value <= MAX_VALUE;
  }

  public boolean equals(Object other) {
    return other instanceof Double && compare(value, ((Double) other).value) == 0;
  }

  public static double sum(double a, double b) {
    return a + b;
  }

  public static double min(double a, double b) {
    return Math.min(a, b);
  }

  public static double max(double a, double b) {
    return Math.max(a, b);
  }

  public static int hashCode(double value) {
    return Long.hashCode(doubleToLongBits(value));
  }

  public int hashCode() {
    return hashCode(value);
  }

  public static int compare(double a, double b) {
    return a < b ? -1 : a > b ? 1 : Long.compare(doubleToLongBits(a), doubleToLongBits(b));
  }

  public int compareTo(Double other) {
    return compare(value, other.value);
  }

  public String toString() {
    return toString(value);
  }
}
