package java.lang;

import doxa.lang.Formatting;
import doxa.lang.Numbers;
import doxa.lang.Regex;
import doxa.lang.Strings;
import java.io.Serializable;
import java.util.Locale;
import java.util.Objects;

/** Where Java gives back the same object or a literal, so does this, since == can tell. */
public final class String implements Serializable, Comparable<String>, CharSequence {
  public native int length();

  public native char charAt(int index);

  public native boolean equals(Object other);

  public native String intern();

  public native int hashCode();

  // A string cannot be filled in once it is made, so `new String(...)` calls one of these.
  private static String construct() {
    return construct("");
  }

  private static String construct(String original) {
    return Strings.join(original.toString(), "");
  }

  private static String construct(StringBuilder builder) {
    return construct(builder.toString());
  }

  private static String construct(StringBuffer buffer) {
    return construct(buffer.toString());
  }

  private static String construct(char[] chars) {
    return construct(valueOf(chars));
  }

  private static String construct(char[] chars, int offset, int count) {
    return construct(valueOf(chars, offset, count));
  }

  public String toString() {
    return this;
  }

  public boolean isEmpty() {
    return length() == 0;
  }

  public boolean isBlank() {
    return stripLeading().isEmpty();
  }

  public int compareTo(String other) {
    other.length();
    return Strings.compare(this, other);
  }

  public int compareToIgnoreCase(String other) {
    int common = Math.min(length(), other.length());
    for (int i = 0; i < common; i++) {
      char a = charAt(i);
      char b = other.charAt(i);
      int difference = a == b ? 0 : Character.toLowerCase(a) - Character.toLowerCase(b);
      if (difference != 0) {
        return difference;
      }
    }
    return length() - other.length();
  }

  public boolean equalsIgnoreCase(String other) {
    return other != null && other.length() == length() && compareToIgnoreCase(other) == 0;
  }

  public boolean contentEquals(CharSequence other) {
    return equals(Strings.of(other));
  }

  public boolean contains(CharSequence part) {
    return indexOf(part.toString()) >= 0;
  }

  public boolean startsWith(String prefix) {
    return startsWith(prefix, 0);
  }

  public boolean startsWith(String prefix, int at) {
    return at >= 0 && at <= length() - prefix.length() && Strings.hasAt(this, prefix, at);
  }

  public boolean endsWith(String suffix) {
    return startsWith(suffix, length() - suffix.length());
  }

  public int indexOf(int point) {
    return indexOf(point, 0);
  }

  public int indexOf(int point, int from) {
    return indexOf(Strings.ofChar(Strings.single(point)), from);
  }

  public int indexOf(String part) {
    return indexOf(part, 0);
  }

  public int indexOf(String part, int from) {
    return part.length() > length() ? -1 : Strings.find(this, part, from);
  }

  public int lastIndexOf(int point) {
    return lastIndexOf(point, length());
  }

  public int lastIndexOf(int point, int from) {
    return lastIndexOf(Strings.ofChar(Strings.single(point)), from);
  }

  public int lastIndexOf(String part) {
    return lastIndexOf(part, length());
  }

  public int lastIndexOf(String part, int from) {
    return part.length() > length() || from < 0 ? -1 : Strings.findLast(this, part, from);
  }

  public String substring(int start) {
    return substring(start, length());
  }

  public String substring(int start, int end) {
    checkRange(start, end);
    return end - start == length() ? this : start == end ? "" : Strings.slice(this, start, end);
  }

  private void checkRange(int start, int end) {
    if (start < 0 || start > end || end > length()) {
      throw new StringIndexOutOfBoundsException(
          "begin " + start + ", end " + end + ", length " + length());
    }
  }

  public CharSequence subSequence(int start, int end) {
    return substring(start, end);
  }

  public String concat(String other) {
    return other.length() == 0 ? this : Strings.join(this, other);
  }

  public String repeat(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("count is negative: " + count);
    }
    if (count == 1) {
      return this;
    }
    if (count == 0 || isEmpty()) {
      return "";
    }
    String half = repeat(count / 2);
    return count % 2 == 0 ? half.concat(half) : half.concat(half).concat(this);
  }

  public String replace(char old, char replacement) {
    return old == replacement || indexOf(old) < 0
        ? this
        : Strings.replace(this, valueOf(old), valueOf(replacement));
  }

  public String replace(CharSequence old, CharSequence replacement) {
    String part = old.toString();
    String other = replacement.toString();
    if (part.length() == 1 && other.length() == 1) {
      return replace(part.charAt(0), other.charAt(0));
    }
    if (indexOf(part) < 0) {
      return this;
    }
    String result = Strings.replace(this, part, other);
    return result.isEmpty() ? "" : result;
  }

  public boolean matches(String pattern) {
    return Regex.matches(this, pattern);
  }

  public String replaceAll(String pattern, String replacement) {
    return Regex.replace(this, pattern, replacement, true);
  }

  public String replaceFirst(String pattern, String replacement) {
    return Regex.replace(this, pattern, replacement, false);
  }

  public String[] split(String pattern) {
    return split(pattern, 0);
  }

  public String[] split(String pattern, int limit) {
    return Regex.split(this, pattern, limit);
  }

  public String toLowerCase(Locale locale) {
    Locale.requireEnglish(Objects.requireNonNull(locale));
    return toLowerCase();
  }

  public String toLowerCase() {
    String result = Strings.inCase(this, false);
    return equals(result) ? this : result;
  }

  public String toUpperCase(Locale locale) {
    Locale.requireEnglish(Objects.requireNonNull(locale));
    return toUpperCase();
  }

  public String toUpperCase() {
    String result = Strings.inCase(this, true);
    return equals(result) ? this : result;
  }

  public String trim() {
    int start = 0;
    int end = length();
    while (start < end && charAt(start) <= ' ') {
      start++;
    }
    while (start < end && charAt(end - 1) <= ' ') {
      end--;
    }
    return substring(start, end);
  }

  public String strip() {
    return isEmpty() ? "" : stripLeading().stripTrailing();
  }

  public String stripLeading() {
    int start = 0;
    while (start < length() && Character.isWhitespace(charAt(start))) {
      start++;
    }
    return substring(start);
  }

  public String stripTrailing() {
    int end = length();
    while (end > 0 && Character.isWhitespace(charAt(end - 1))) {
      end--;
    }
    return substring(0, end);
  }

  public char[] toCharArray() {
    char[] chars = new char[length()];
    Strings.copy(this, chars, 0);
    return chars;
  }

  public String formatted(Object... arguments) {
    return format(this, arguments);
  }

  public static String format(Locale locale, String format, Object... arguments) {
    Locale.requireEnglish(locale);
    return format(format, arguments);
  }

  public static String format(String format, Object... arguments) {
    return new Formatting(format, arguments).text();
  }

  public static String join(CharSequence separator, CharSequence... parts) {
    String between = separator.toString();
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      out.append(i == 0 ? "" : between).append((Object) parts[i]);
    }
    return out.toString();
  }

  public static String join(CharSequence separator, Iterable<? extends CharSequence> parts) {
    String between = separator.toString();
    StringBuilder out = new StringBuilder();
    String before = "";
    for (Object part : parts) {
      out.append(before).append(part);
      before = between;
    }
    return out.toString();
  }

  public static String valueOf(Object value) {
    return value == null ? "null" : value.toString();
  }

  public static String valueOf(boolean value) {
    return value ? "true" : "false";
  }

  public static String valueOf(char value) {
    return Strings.ofChar(value);
  }

  public static String valueOf(int value) {
    return Numbers.integerText(value, 10);
  }

  public static String valueOf(long value) {
    return Numbers.integerText(value, 10);
  }

  public static String valueOf(float value) {
    return Float.toString(value);
  }

  public static String valueOf(double value) {
    return Double.toString(value);
  }

  public static String valueOf(char[] chars) {
    return Strings.ofChars(chars, 0, chars.length);
  }

  public static String valueOf(char[] chars, int offset, int count) {
    if (offset < 0 || count < 0 || offset > chars.length - count) {
      throw new StringIndexOutOfBoundsException(
          "offset " + offset + ", count " + count + ", length " + chars.length);
    }
    return Strings.ofChars(chars, offset, offset + count);
  }

  public static String copyValueOf(char[] chars) {
    return valueOf(chars);
  }
}
