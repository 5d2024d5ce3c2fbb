package java.util.regex;

import doxa.lang.Model;
import doxa.lang.Regex;
import java.io.Serializable;
import java.util.Objects;

public final class Pattern implements Serializable {
  public static final int CASE_INSENSITIVE = 2;
  public static final int MULTILINE = 8;
  public static final int DOTALL = 32;

  private final String pattern;
  private final int flags;
  /** The pattern with its flags written into it. */
  final String source;
  final int groups;

  private Pattern(String pattern, int flags) {
    if ((flags & ~(CASE_INSENSITIVE | MULTILINE | DOTALL)) != 0) {
      throw Model.unsupported("a Pattern with the flags " + flags);
    }
    this.pattern = Objects.requireNonNull(pattern);
    this.flags = flags;
    source = flags == 0 ? pattern
        : "(?" + letter(CASE_INSENSITIVE, "i") + letter(MULTILINE, "m") + letter(DOTALL, "s") + ")"
            + pattern;
    groups = Regex.countGroups(source);
  }

  private String letter(int flag, String letter) {
    return (flags & flag) != 0 ? letter : "";
  }

  public static Pattern compile(String pattern) {
    return new Pattern(pattern, 0);
  }

  public static Pattern compile(String pattern, int flags) {
    return new Pattern(pattern, flags);
  }

  public static boolean matches(String pattern, CharSequence text) {
    return compile(pattern).matcher(text).matches();
  }

  public static String quote(String text) {
    return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E";
  }

  public Matcher matcher(CharSequence text) {
    return new Matcher(this, text);
  }

  public String[] split(CharSequence text) {
    return split(text, 0);
  }

  public String[] split(CharSequence text, int limit) {
    return Regex.split(text.toString(), source, limit);
  }

  public String pattern() {
    return pattern;
  }

  public String toString() {
    return pattern;
  }
}
