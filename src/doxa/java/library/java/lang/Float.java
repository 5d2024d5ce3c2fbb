package java.lang;

import doxa.lang.Numbers;

public final class Float extends Number implements Comparable<Float> {
  public static final float POSITIVE_INFINITY = 1.0f / 0.0f;
  public static final float NEGATIVE_INFINITY = -1.0f / 0.0f;
  public static final float NaN = 0.0f / 0.0f;
  public static final float MAX_VALUE = 3.4028235e38f;
  public static final float MIN_VALUE = 1.4e-45f;
  public static final float MIN_NORMAL = 1.17549435e-38f;
  public static final int SIZE = 32;
  public static final int BYTES = 4;

  private final float value;

  public Float(float value) {
    this.value = value;
  }

  public Float(double value) {
    this.value = (float) value;
  }

  public Float(String text) {
    value = parseFloat(text);
  }

  public static Float valueOf(String text) {
    return valueOf(parseFloat(text));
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
    return value;
  }

  public double doubleValue() {
    return value;
  }

  public static Float valueOf(float value) {
    return new Float(value);
  }

  public static float parseFloat(String text) {
    return (float) Numbers.parseReal(text, true);
  }

  private static native String digits(float value);

  public static String toString(float value) {
    // Java has literals for these, which == can tell.
    if (value == 0) {
      return 1 / value > 0 ? "0.0" : "-0.0";
    }
    return isFinite(value) ? digits(value)
        : value > 0        ? "Infinity"
        : value < 0        ? "-Infinity"
                           : "NaN";
  }

  public static native float intBitsToFloat(int bits);

  private static native int bits(float value);

  public static int floatToIntBits(float value) {
    return value != value ? 0x7fc00000 : bits(value);
  }

  public static boolean isNaN(float value) {
    return value != value;
  }

  public boolean isNaN() {
    return isNaN(value);
  }

  public static boolean isInfinite(float value) {
    return value > MAX_VALUE || value < -MAX_VALUE;
  }

  public boolean isInfinite() {
    return isInfinite(value);
  }

  public static boolean isFinite(float value) {
    return value >= -MAX_VALUE && value <= MAX_VALUE;
  }

  public boolean equals(Object other) {
    return other instanceof Float && compare(value, ((Float) other).value) == 0;
  }

  public static float sum(float a, float b) {
    return a + b;
  }

  public static float min(float a, float b) {
    return Math.min(a, b);
  }

  public static float max(float a, float b) {
    return Math.max(a, b);
  }

  public static int hashCode(float value) {
    return floatToIntBits(value);
  }

  public int hashCode() {
    return floatToIntBits(value);
  }

  public static int compare(float a, float b) {
    return a < b ? -1 : a > b ? 1 : Integer.compare(floatToIntBits(a), floatToIntBits(b));
  }

  public int compareTo(Float other) {
    return compare(value, other.value);
  }

  public String toString() {
    return toString(value);
  }
}
