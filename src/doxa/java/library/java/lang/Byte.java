package java.lang;

import doxa.lang.Numbers;

public final class Byte extends Number implements Comparable<Byte> {
  public static final byte MIN_VALUE = -128;
  public static final byte MAX_VALUE = 127;
  public static final int SIZE = 8;
  public static final int BYTES = 1;

  private final byte value;

  public Byte(byte value) {
    this.value = value;
  }

  public Byte(String text) {
    value = parseByte(text);
  }

  public static Byte valueOf(String text) {
    return valueOf(parseByte(text));
  }

  public byte byteValue() {
    return value;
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

  private static native Byte cached(int value);

  public static Byte valueOf(byte value) {
    return cached(value);
  }

  public static Byte valueOf(String text, int radix) {
    return valueOf(parseByte(text, radix));
  }

  public static byte parseByte(String text) {
    return parseByte(text, 10);
  }

  public static String toString(byte value) {
    return Numbers.integerText(value, 10);
  }

  public boolean equals(Object other) {
    return other instanceof Byte && ((Byte) other).value == value;
  }

  public static int hashCode(byte value) {
    return value;
  }

  public int hashCode() {
    return value;
  }

  public static int compare(byte a, byte b) {
    return a - b;
  }

  public int compareTo(Byte other) {
    return compare(value, other.value);
  }

  public String toString() {
    return toString(value);
  }

  public static byte parseByte(String text, int radix) {
    return (byte) Numbers.parseSmall(text, radix, MAX_VALUE);
  }

  public static int toUnsignedInt(byte value) {
    return value & 0xff;
  }
}
