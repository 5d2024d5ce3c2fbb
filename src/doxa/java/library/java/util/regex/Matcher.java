package java.util.regex;

import doxa.lang.Regex;

public final class Matcher {
  private final Pattern pattern;
  private String text;
  /** As Regex.search gives it. Null unless the last attempt has succeeded. */
  private int[] match;
  /** Where find() goes on. */
  private int from;
  private int appended;

  Matcher(Pattern pattern, CharSequence text) {
    this.pattern = pattern;
    reset(text);
  }

  public static String quoteReplacement(String text) {
    return text.replace("\\", "\\\\").replace("$", "\\$");
  }

  public Pattern pattern() {
    return pattern;
  }

  public Matcher reset() {
    return reset(text);
  }

  public Matcher reset(CharSequence given) {
    text = given.toString();
    match = null;
    from = 0;
    appended = 0;
    return this;
  }

  private boolean take(int[] found) {
    if (found != null) {
      from = found[1] == found[0] ? found[1] + 1 : found[1];
    } else if (match != null) {
      from = match[1];
    }
    match = found;
    return found != null;
  }

  public boolean matches() {
    return take(Regex.search(pattern.source, text, 0, true));
  }

  public boolean lookingAt() {
    int[] found = Regex.search(pattern.source, text, 0, false);
    return take(found != null && found[0] == 0 ? found : null);
  }

  public boolean find() {
    if (from > text.length()) {
      match = null;
      return false;
    }
    return take(Regex.search(pattern.source, text, from, false));
  }

  public boolean find(int start) {
    if (start < 0 || start > text.length()) {
      throw new IndexOutOfBoundsException("Illegal start index");
    }
    reset();
    from = start;
    return find();
  }

  public int groupCount() {
    return pattern.groups - 1;
  }

  private int bound(int group, int side) {
    if (match == null) {
      throw new IllegalStateException("No match found");
    }
    if (group < 0 || group >= pattern.groups) {
      throw new IndexOutOfBoundsException("No group " + group);
    }
    return match[2 * group + side];
  }

  public int start() {
    return start(0);
  }

  public int start(int group) {
    return bound(group, 0);
  }

  public int end() {
    return end(0);
  }

  public int end(int group) {
    return bound(group, 1);
  }

  public String group() {
    return group(0);
  }

  public String group(int group) {
    return start(group) < 0 ? null : text.substring(start(group), end(group));
  }

  public String group(String name) {
    int number = Regex.groupNumber(pattern.source, name);
    if (number < 0 && match != null) {
      throw new IllegalArgumentException("No group with name <" + name + ">");
    }
    return group(number);
  }

  public String replaceAll(String replacement) {
    return Regex.replace(text, pattern.source, replacement, true);
  }

  public String replaceFirst(String replacement) {
    return Regex.replace(text, pattern.source, replacement, false);
  }

  public Matcher appendReplacement(StringBuilder out, String replacement) {
    out.append(text, appended, start());
    Regex.expand(replacement, text, match, out);
    appended = end();
    return this;
  }

  public Matcher appendReplacement(StringBuffer out, String replacement) {
    StringBuilder piece = new StringBuilder();
    appendReplacement(piece, replacement);
    out.append(piece.toString());
    return this;
  }

  public StringBuilder appendTail(StringBuilder out) {
    return out.append(text.substring(appended));
  }

  public StringBuffer appendTail(StringBuffer out) {
    return out.append(text.substring(appended));
  }
}
