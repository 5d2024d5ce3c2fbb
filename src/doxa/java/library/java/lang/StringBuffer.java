package java.lang;

import doxa.lang.Strings;
import java.io.Serializable;

public final class StringBuffer
    extends AbstractStringBuilder implements Serializable, Comparable<StringBuffer> {
  public StringBuffer() {}

  public StringBuffer(int capacity) {
    if (capacity < 0) {
      throw new NegativeArraySizeException(String.valueOf(capacity));
    }
  }

  public StringBuffer(String text) {
    add(text.toString());
  }

  public StringBuffer(CharSequence text) {
    add(Strings.of(text));
  }

  public StringBuffer append(String text) {
    add(text);
    return this;
  }

  public StringBuffer append(char c) {
    add(c);
    return this;
  }

  public StringBuffer append(CharSequence text) {
    return append(text == null ? null : Strings.of(text));
  }

  public StringBuffer append(CharSequence text, int start, int end) {
    add(text == null ? "null" : text, start, end);
    return this;
  }

  public StringBuffer append(Object value) {
    return append(String.valueOf(value));
  }

  public StringBuffer append(char[] value) {
    return append(String.valueOf(value));
  }

  public StringBuffer append(boolean value) {
    return append(String.valueOf(value));
  }

  public StringBuffer append(int value) {
    return append(String.valueOf(value));
  }

  public StringBuffer append(long value) {
    return append(String.valueOf(value));
  }

  public StringBuffer append(float value) {
    return append(String.valueOf(value));
  }

  public StringBuffer append(double value) {
    return append(String.valueOf(value));
  }

  public StringBuffer insert(int at, String text) {
    addAt(at, text);
    return this;
  }

  public StringBuffer insert(int at, Object value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuffer insert(int at, char[] value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuffer insert(int at, boolean value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuffer insert(int at, char value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuffer insert(int at, int value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuffer insert(int at, long value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuffer insert(int at, float value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuffer insert(int at, double value) {
    return insert(at, String.valueOf(value));
  }

  public StringBuffer insert(int at, CharSequence text) {
    return insert(at, text == null ? null : Strings.of(text));
  }

  public StringBuffer delete(int start, int end) {
    return replace(start, end, "");
  }

  public StringBuffer deleteCharAt(int index) {
    charAt(index);
    return delete(index, index + 1);
  }

  public StringBuffer replace(int start, int end, String text) {
    replaceRange(start, end, text);
    return this;
  }

  public StringBuffer reverse() {
    turnRound();
    return this;
  }

  public int compareTo(StringBuffer other) {
    return toString().compareTo(other.toString());
  }
}
