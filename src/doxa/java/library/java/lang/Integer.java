package java.lang;

import doxa.lang.Numbers;

public final class Integer extends Number implements Comparable<Integer> {
  public static final int MIN_VALUE = 0x80000000;
  public static final int MAX_VALUE = 0x7fffffff;
  public static final int SIZE = 32;
  public static final int BYTES = 4;

  private final int value;

  public Integer(int value) {
    this.value = value;
  }

  public Integer(String text) {
    value = parseInt(text);
  }

  public static Integer valueOf(String text) {
    return valueOf(parseInt(text));
  }

  public byte byteValue() {
    return (byte) value;
  }

  public short shortValue() {
    return (short) value;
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

  private static native Integer cached(int value);

  public static Integer valueOf(int value) {
    return value >= -128 && value <= 127 ? cached(value) : new Integer(value);
  }

  public static Integer valueOf(String text, int radix) {
    return valueOf(parseInt(text, radix));
  }

  public static int parseInt(String text) {
    return parseInt(text, 10);
  }

  public static String toString(int value) {
    return Numbers.integerText(value, 10);
  }

  public boolean equals(Object other) {
    return other instanceof Integer && ((Integer) other).value == value;
  }

  public static int hashCode(int value) {
    return value;
  }

  public int hashCode() {
    return value;
  }

  public static int compare(int a, int b) {
    return a < b ? -1 : a == b ? 0 : 1;
  }

  public int compareTo(Integer other) {
    return compare(value, other.value);
  }

  public String toString() {
    return toString(value);
  }

  public static int sum(int a, int b) {
    return a + b;
  }

  public static int min(int a, int b) {
    return Math.min(a, b);
  }

  public static int max(int a, int b) {
    return Math.max(a, b);
  }

  public static int parseInt(String text, int radix) {
    return (int) Numbers.parseInteger(text, radix, MAX_VALUE);
  }

  public static String toString(int value, int radix) {
    return Numbers.integerText(value, radix < 2 || radix > 36 ? 10 : radix);
  }

  public static int signum(int value) {
    return compare(value, 0);
  }

  public static int bitCount(int value) {
    int count = 0;
    for (int rest = value; rest != 0; rest &= rest - 1) {
      count++;
    }
    return count;
  }

  public static int numberOfLeadingZeros(int value) {
    int count = SIZE;
    for (int rest = value; rest != 0; rest >>>= 1) {
      count--;
    }
    return count;
  }

  public static int numberOfTrailingZeros(int value) {
    return bitCount(lowestOneBit(value) - 1);
  }

  public static int lowestOneBit(int value) {
    return value & -value;
  }

  public static int highestOneBit(int value) {
    return value == 0 ? 0 : MIN_VALUE >>> numberOfLeadingZeros(value);
  }

  public static int rotateLeft(int value, int by) {
    return value << by | value >>> -by;
  }

  public static int rotateRight(int value, int by) {
    return rotateLeft(value, -by);
  }

  public static String toBinaryString(int value) {
    return Numbers.unsignedText(value & 0xffffffffL, 2);
  }

  public static String toOctalString(int value) {
    return Numbers.unsignedText(value & 0xffffffffL, 8);
  }

  public static String toHexString(int value) {
    return Numbers.unsignedText(value & 0xffffffffL, 16);
  }
}
