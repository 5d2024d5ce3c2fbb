package java.lang;

import doxa.lang.Strings;
import java.io.Serializable;

public final class StringBuilder
    extends AbstractStringBuilder implements Serializable, Comparable<StringBuilder> {
  public StringBuilder() {}

  public StringBuilder(int capacity) {
    if (capacity < 0) {
      throw new NegativeArraySizeException(String.valueOf(capacity));
    }
  }

  public StringBuilder(String text) {
    add(text.toString());
  }

  public StringBuilder(CharSequence text) {
    add(Strings.of(text));
  }

  public StringBuilder append(String text) {
    add(text);
    return this;
  }

  public StringBuilder append(char c) {
    add(c);
    return this;
  }

  public StringBuilder append(CharSequence text) {
    return append(text == null ? null : Strings.of(text));
  }

  public StringBuilder append(CharSequence text, int start, int end) {
    add(text == null ? "null" : text, start, end);
    return this;
  }

  public StringBuilder append(Object value) {
    return append(String.valueOf(value));
  }

  public StringBuilder append(char[] value) {
    return append(String.valueOf(value));
  }

  public StringBuilder append(boolean value) {
    return append(String.valueOf(value));
  }

  public StringBuilder append(int value) {
    return append(String.valueOf(value));
  }

  public StringBuilder append(long value) {
    return append(String.valueOf(value));
  }

  public StringBuilder append(float value) {
    return append(String.valueOf(value));
  }

  public StringBuilder append(double value) {
    return append(String.valueOf(value));
  }

  public StringBuilder insert(int at, String text) {
    addAt(at, text);
    return this;
  }

  public StringBuilder insert(int at, Object value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuilder insert(int at, char[] value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuilder insert(int at, boolean value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuilder insert(int at, char value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuilder insert(int at, int value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuilder insert(int at, long value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuilder insert(int at, float value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuilder insert(int at, double value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuilder insert(int at, CharSequence text) {
    return insert(at, text == null ? null : Strings.of(text));
  }

  public StringBuilder delete(int start, int end) {
    return replace(start, end, "");
  }

  public StringBuilder deleteCharAt(int index) {
    charAt(index);
    return delete(index, index + 1);
  }

  public StringBuilder replace(int start, int end, String text) {
    replaceRange(start, end, text);
    return this;
  }

  public StringBuilder reverse() {
    turnRound();
    return this;
  }

  public int compareTo(StringBuilder other) {
    return toString().compareTo(other.toString());
  }
}
