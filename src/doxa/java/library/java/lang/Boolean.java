package java.lang;

import java.io.Serializable;

public final class Boolean implements Serializable, Comparable<Boolean> {
  public static final Boolean TRUE = cached(1);
  public static final Boolean FALSE = cached(0);

  private final boolean value;

  public Boolean(boolean value) {
    this.value = value;
  }

  public Boolean(String text) {
    value = parseBoolean(text);
  }

  private static native Boolean cached(int value);

  public static Boolean valueOf(boolean value) {
    return cached(value ? 1 : 0);
  }

  public static Boolean valueOf(String text) {
    return valueOf(parseBoolean(text));
  }

  public static boolean parseBoolean(String text) {
    return "true".equalsIgnoreCase(text);
  }

  public boolean booleanValue() {
    return value;
  }

  public static String toString(boolean value) {
    return value ? "true" : "false";
  }

  public static boolean logicalAnd(boolean a, boolean b) {
    return a && b;
  }

  public static boolean logicalOr(boolean a, boolean b) {
    return a || b;
  }

  public static boolean logicalXor(boolean a, boolean b) {
    return a != b;
  }

  public boolean equals(Object other) {
    return other instanceof Boolean && ((Boolean) other).value == value;
  }

  public static int hashCode(boolean value) {
    return value ? 1231 : 1237;
  }

  public int hashCode() {
    return value ? 1231 : 1237;
  }

  public static int compare(boolean a, boolean b) {
    return a == b ? 0 : a ? 1 : -1;
  }

  public int compareTo(Boolean other) {
    return compare(value, other.value);
  }

  public String toString() {
    return toString(value);
  }
}
