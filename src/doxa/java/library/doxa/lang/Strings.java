package doxa.lang;

import java.util.Objects;

/** What String is made of. The native methods check nothing. */
public final class Strings {
  private Strings() {}

  public static native String join(String first, String second);

  public static native String slice(String text, int start, int end);

  public static native String ofChar(char c);

  public static native String ofChars(char[] chars, int start, int end);

  public static native void copy(String text, char[] target, int at);

  public static native int compare(String first, String second);

  public static native int find(String text, String part, int from);

  public static native int findLast(String text, String part, int from);

  public static native boolean hasAt(String text, String part, int at);

  public static native String replace(String text, String part, String replacement);

  public static native String inCase(String text, boolean isUpper);

  /** A user's sequence is read by its characters, whatever its toString() says. */
  public static String of(CharSequence text) {
    if (!Model.isUsers(Objects.requireNonNull(text))) {
      return text.toString();
    }
    char[] chars = new char[text.length()];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = text.charAt(i);
    }
    return ofChars(chars, 0, chars.length);
  }

  public static char single(int point) {
    if (point != (char) point) {
      throw Model.unsupported("a code point that is not one char");
    }
    return (char) point;
  }
}
