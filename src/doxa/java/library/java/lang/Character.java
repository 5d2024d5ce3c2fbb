package java.lang;

import doxa.lang.Model;
import doxa.lang.Strings;
import java.io.Serializable;

/** Classes and cases are known for ASCII alone: beyond it they change with the version of Java. */
public final class Character implements Serializable, Comparable<Character> {
  public static final char MIN_VALUE = 0;
  public static final char MAX_VALUE = 0xffff;
  public static final int MIN_RADIX = 2;
  public static final int MAX_RADIX = 36;

  private final char value;

  public Character(char value) {
    this.value = value;
  }

  private static native Character cached(int value);

  public static Character valueOf(char value) {
    return value <= 127 ? cached(value) : new Character(value);
  }

  public char charValue() {
    return value;
  }

  public static String toString(char value) {
    return String.valueOf(value);
  }

  public static String toString(int point) {
    return String.valueOf(Strings.single(point));
  }

  public boolean equals(Object other) {
    return other instanceof Character && ((Character) other).value == value;
  }

  public static int hashCode(char value) {
    return value;
  }

  public int hashCode() {
    return value;
  }

  public static int compare(char a, char b) {
    return a - b;
  }

  public int compareTo(Character other) {
    return compare(value, other.value);
  }

  public String toString() {
    return toString(value);
  }

  private static int ascii(int point) {
    if (point > 127) {
      throw Model.unsupported("the class or case of a character beyond ASCII");
    }
    return point;
  }

  public static char forDigit(int digit, int radix) {
    if (digit < 0 || digit >= radix || radix < MIN_RADIX || radix > MAX_RADIX) {
      return 0;
    }
    return (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
  }

  public static boolean isAlphabetic(int point) {
    return isLetter(point);
  }

  public static boolean isDigit(char c) {
    return isDigit((int) c);
  }

  public static boolean isDigit(int point) {
    return ascii(point) >= '0' && point <= '9';
  }

  public static boolean isUpperCase(char c) {
    return isUpperCase((int) c);
  }

  public static boolean isUpperCase(int point) {
    return ascii(point) >= 'A' && point <= 'Z';
  }

  public static boolean isLowerCase(char c) {
    return isLowerCase((int) c);
  }

  public static boolean isLowerCase(int point) {
    return ascii(point) >= 'a' && point <= 'z';
  }

  public static boolean isLetter(char c) {
    return isLetter((int) c);
  }

  public static boolean isLetter(int point) {
    return isLowerCase(point) || isUpperCase(point);
  }

  public static boolean isLetterOrDigit(char c) {
    return isLetterOrDigit((int) c);
  }

  public static boolean isLetterOrDigit(int point) {
    return isLetter(point) || isDigit(point);
  }

  public static boolean isWhitespace(char c) {
    return isWhitespace((int) c);
  }

  public static boolean isWhitespace(int point) {
    return ascii(point) >= 9 && point <= 13 || point >= 28 && point <= 32;
  }

  public static char toUpperCase(char c) {
    return (char) toUpperCase((int) c);
  }

  public static int toUpperCase(int point) {
    return isLowerCase(point) ? point - 32 : point;
  }

  public static char toLowerCase(char c) {
    return (char) toLowerCase((int) c);
  }

  public static int toLowerCase(int point) {
    return isUpperCase(point) ? point + 32 : point;
  }

  public static int getNumericValue(char c) {
    return getNumericValue((int) c);
  }

  public static int getNumericValue(int point) {
    return isDigit(point) ? point - '0' : isLetter(point) ? toLowerCase(point) - 'a' + 10 : -1;
  }

  public static int digit(char c, int radix) {
    return digit((int) c, radix);
  }

  public static int digit(int point, int radix) {
    int digit = getNumericValue(point);
    return digit < radix && radix >= MIN_RADIX && radix <= MAX_RADIX ? digit : -1;
  }
}
