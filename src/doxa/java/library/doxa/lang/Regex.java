package doxa.lang;

import java.util.Objects;

/** What String, Pattern and Matcher do with regular expressions. */
public final class Regex {
  private Regex() {}

  /** The start and end of each group of the first match, with -1 for one left out, or else null. */
  public static native int[] search(String pattern, String text, int from, boolean isWhole);

  /** With the whole match, which is group 0. */
  public static native int countGroups(String pattern);

  /** -1 if there is no group of this name. */
  public static native int groupNumber(String pattern, String name);

  private static int[] first(String pattern, String text) {
    return search(pattern.toString(), text, 0, false);
  }

  private static int[] next(String pattern, String text, int[] last) {
    int from = last[1] == last[0] ? last[1] + 1 : last[1];
    return from > text.length() ? null : search(pattern, text, from, false);
  }

  public static boolean matches(String text, String pattern) {
    return search(pattern.toString(), text, 0, true) != null;
  }

  public static String[] split(String text, String pattern, int limit) {
    String[] parts = new String[4];
    int count = 0;
    int done = 0;
    for (int[] match = first(pattern, text); match != null && count + 1 != limit;
        match = next(pattern, text, match)) {
      if (match[1] > 0) {
        parts[count++] = text.substring(done, match[0]);
        done = match[1];
        if (count == parts.length) {
          parts = (String[]) Arrays.resized(parts, count * 2);
        }
      }
    }
    parts[count++] = text.substring(done);
    while (limit == 0 && done > 0 && count > 0 && parts[count - 1].isEmpty()) {
      count--;
    }
    return (String[]) Arrays.resized(parts, count);
  }

  public static String replace(String text, String pattern, String replacement, boolean isAll) {
    int[] match = first(pattern, text);
    if (match == null && (isAll || replacement != null)) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    int done = 0;
    Objects.requireNonNull(replacement, "replacement");
    for (; match != null; match = isAll ? next(pattern, text, match) : null) {
      out.append(text, done, match[0]);
      expand(replacement, text, match, out);
      done = match[1];
    }
    return out.append(text, done, text.length()).toString();
  }

  public static void expand(String replacement, String text, int[] match, StringBuilder out) {
    int at = 0;
    while (at < replacement.length()) {
      char c = replacement.charAt(at++);
      if (c == '$') {
        int group = digitAt(replacement, at++);
        if (group < 0 || group * 2 >= match.length) {
          throw Model.unsupported("a replacement with a $ that is not a group's number");
        }
        while (digitAt(replacement, at) >= 0
            && (group * 10 + digitAt(replacement, at)) * 2 < match.length) {
          group = group * 10 + digitAt(replacement, at++);
        }
        if (match[group * 2] >= 0) {
          out.append(text, match[group * 2], match[group * 2 + 1]);
        }
      } else if (c != '\\') {
        out.append(c);
      } else if (at < replacement.length()) {
        out.append(replacement.charAt(at++));
      } else {
        throw new IllegalArgumentException("character to be escaped is missing");
      }
    }
  }

  private static int digitAt(String text, int at) {
    char c = at < text.length() ? text.charAt(at) : ' ';
    return c >= '0' && c <= '9' ? c - '0' : -1;
  }
}
