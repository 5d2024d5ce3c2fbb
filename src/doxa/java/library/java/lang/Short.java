package java.lang;

import doxa.lang.Numbers;

public final class Short extends Number implements Comparable<Short> {
  public static final short MIN_VALUE = -32768;
  public static final short MAX_VALUE = 32767;
  public static final int SIZE = 16;
  public static final int BYTES = 2;

  private final short value;

  public Short(short value) {
    this.value = value;
  }

  public Short(String text) {
    value = parseShort(text);
  }

  public static Short valueOf(String text) {
    return valueOf(parseShort(text));
  }

  public byte byteValue() {
    return (byte) value;
  }

  public short shortValue() {
    return value;
  }

  public int intValue() {
    return value;
  }

  public long longValue() {
    return value;
  }

  public float floatValue() {
    return value;
  }

  public double doubleValue() {
    return value;
  }

  private static native Short cached(int value);

  public static Short valueOf(short value) {
    return value >= -128 && value <= 127 ? cached(value) : new Short(value);
  }

  public static Short valueOf(String text, int radix) {
    return valueOf(parseShort(text, radix));
  }

  public static short parseShort(String text) {
    return parseShort(text, 10);
  }

  public static String toString(short value) {
    return Numbers.integerText(value, 10);
  }

  public boolean equals(Object other) {
    return other instanceof Short && ((Short) other).value == value;
  }

  public static int hashCode(short value) {
    return value;
  }

  public int hashCode() {
    return value;
  }

  public static int compare(short a, short b) {
    return a - b;
  }

  public int compareTo(Short other) {
    return compare(value, other.value);
  }

  public String toString() {
    return toString(value);
  }

  public static short parseShort(String text, int radix) {
    return (short) Numbers.parseSmall(text, radix, MAX_VALUE);
  }

  public static int toUnsignedInt(short value) {
    return value & 0xffff;
  }
}
