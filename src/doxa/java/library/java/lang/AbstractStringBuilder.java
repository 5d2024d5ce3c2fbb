package java.lang;

import doxa.lang.Arrays;
import doxa.lang.Model;
import doxa.lang.Strings;

/** The array's length is the least power of two, from 8 on, that holds the text. Zeros fill it. */
abstract class AbstractStringBuilder implements CharSequence {
  private char[] chars = new char[8];
  private int length;

  public int length() {
    return length;
  }

  public void setLength(int wanted) {
    if (wanted < 0) {
      throw new StringIndexOutOfBoundsException(wanted);
    }
    if (wanted > 1 << 28) {
      throw Model.unsupported("a string of this length");
    }
    if (wanted < length) {
      chars = (char[]) Arrays.resized(chars, wanted);
    }
    length = wanted;
    int capacity = 8;
    while (capacity < wanted) {
      capacity *= 2;
    }
    if (capacity != chars.length) {
      chars = (char[]) Arrays.resized(chars, capacity);
    }
  }

  public char charAt(int index) {
    if (index < 0 || index >= length) {
      throw new StringIndexOutOfBoundsException("index " + index + ", length " + length);
    }
    return chars[index];
  }

  public void setCharAt(int index, char c) {
    charAt(index);
    chars[index] = c;
  }

  public String substring(int start) {
    return substring(start, length);
  }

  public String substring(int start, int end) {
    checkRange(start, end);
    return start == end ? "" : Strings.ofChars(chars, start, end);
  }

  public CharSequence subSequence(int start, int end) {
    return substring(start, end);
  }

  public int indexOf(String part) {
    return toString().indexOf(part);
  }

  public int indexOf(String part, int from) {
    return toString().indexOf(part, from);
  }

  public int lastIndexOf(String part) {
    return toString().lastIndexOf(part);
  }

  public int lastIndexOf(String part, int from) {
    return toString().lastIndexOf(part, from);
  }

  public String toString() {
    return length == 0 ? "" : Strings.ofChars(chars, 0, length);
  }

  final void add(char c) {
    if (length == chars.length) {
      chars = (char[]) Arrays.resized(chars, length * 2);
    }
    chars[length++] = c;
  }

  final void add(String given) {
    String text = given == null ? "null" : given;
    int at = length;
    int count = text.length();
    if (at + count > chars.length) {
      setLength(at + count);
    }
    length = at + count;
    Strings.copy(text, chars, at);
  }

  final void add(CharSequence text, int start, int end) {
    if (start < 0 || start > end || end > text.length()) {
      throw new IndexOutOfBoundsException(
          "start " + start + ", end " + end + ", length " + text.length());
    }
    add(Strings.of(text).substring(start, end));
  }

  final void addAt(int at, String text) {
    if (at < 0 || at > length) {
      throw new StringIndexOutOfBoundsException("offset " + at + ", length " + length);
    }
    replaceRange(at, at, text == null ? "null" : text);
  }

  final void replaceRange(int start, int beyond, String text) {
    int end = Math.min(beyond, length);
    checkRange(start, end);
    String rest = text.concat(substring(end));
    setLength(start);
    add(rest);
  }

  /** The two halves of a surrogate pair stay in their order. */
  final void turnRound() {
    char[] turned = new char[chars.length];
    for (int i = 0; i < length; i++) {
      if (i + 1 < length && (chars[i] & 0xfc00) == 0xd800 && (chars[i + 1] & 0xfc00) == 0xdc00) {
        turned[length - 2 - i] = chars[i];
        turned[length - 1 - i] = chars[i + 1];
        i++;
      } else {
        turned[length - 1 - i] = chars[i];
      }
    }
    chars = turned;
  }

  private void checkRange(int start, int end) {
    if (start < 0 || start > end || end > length) {
      throw new StringIndexOutOfBoundsException(
          "start " + start + ", end " + end + ", length " + length);
    }
  }
}
