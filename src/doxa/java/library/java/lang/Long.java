package java.lang;

import doxa.lang.Numbers;

public final class Long extends Number implements Comparable<Long> {
  public static final long MIN_VALUE = 0x8000000000000000L;
  public static final long MAX_VALUE = 0x7fffffffffffffffL;
  public static final int SIZE = 64;
  public static final int BYTES = 8;

  private final long value;

  public Long(long value) {
    this.value = value;
  }

  public Long(String text) {
    value = parseLong(text);
  }

  public static Long valueOf(String text) {
    return valueOf(parseLong(text));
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
    return value;
  }

  public float floatValue() {
    return value;
  }

  public double doubleValue() {
    return value;
  }

  private static native Long cached(int value);

  public static Long valueOf(long value) {
    return value >= -128 && value <= 127 ? cached((int) value) : new Long(value);
  }

  public static Long valueOf(String text, int radix) {
    return valueOf(parseLong(text, radix));
  }

  public static long parseLong(String text) {
    return parseLong(text, 10);
  }

  public static String toString(long value) {
    return Numbers.integerText(value, 10);
  }

  public boolean equals(Object other) {
    return other instanceof Long && ((Long) other).value == value;
  }

  public static int hashCode(long value) {
    return (int) (value ^ (value >>> 32));
  }

  public int hashCode() {
    return hashCode(value);
  }

  public static int compare(long a, long b) {
    return a < b ? -1 : a == b ? 0 : 1;
  }

  public int compareTo(Long other) {
    return compare(value, other.value);
  }

  public String toString() {
    return toString(value);
  }

  public static long sum(long a, long b) {
    return a + b;
  }

  public static long min(long a, long b) {
    return Math.min(a, b);
  }

  public static long max(long a, long b) {
    return Math.max(a, b);
  }

  public static long parseLong(String text, int radix) {
    return Numbers.parseInteger(text, radix, MAX_VALUE);
  }

  public static String toString(long value, int radix) {
    return Numbers.integerText(value, radix < 2 || radix > 36 ? 10 : radix);
  }

  public static int signum(long value) {
    return compare(value, 0);
  }

  public static int bitCount(long value) {
    int count = 0;
    for (long rest = value; rest != 0; rest &= rest - 1) {
      count++;
    }
    return count;
  }

  public static int numberOfLeadingZeros(long value) {
    int count = SIZE;
    for (long rest = value; rest != 0; rest >>>= 1) {
      count--;
    }
    return count;
  }

  public static int numberOfTrailingZeros(long value) {
    return bitCount(lowestOneBit(value) - 1);
  }

  public static long lowestOneBit(long value) {
    return value & -value;
  }

  public static long highestOneBit(long value) {
    return value == 0 ? 0 : MIN_VALUE >>> numberOfLeadingZeros(value);
  }

  public static long rotateLeft(long value, int by) {
    return value << by | value >>> -by;
  }

  public static long rotateRight(long value, int by) {
    return rotateLeft(value, -by);
  }

  public static String toBinaryString(long value) {
    return Numbers.unsignedText(value, 2);
  }

  public static String toOctalString(long value) {
    return Numbers.unsignedText(value, 8);
  }

  public static String toHexString(long value) {
    return Numbers.unsignedText(value, 16);
  }
}
