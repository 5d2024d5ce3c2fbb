import java.util.*;
import library.Trace;

/** Strings, builders, regular expressions and formats. */
public class library_text {
  static final Random random = new Random(4);

  static String text(String alphabet, int most) {
    char[] chars = new char[random.nextInt(most + 1)];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = alphabet.charAt(random.nextInt(alphabet.length()));
    }
    return String.valueOf(chars);
  }

  static String pick(String... options) {
    return options[random.nextInt(options.length)];
  }

  /** With whether it is the same object, or the empty literal. */
  static String marked(String result, String source) {
    return result + (result == source) + (result == "");
  }

  static void strings() {
    String a = text("abAB ,\t", 7);
    String b = text("abA ", 2);
    int i = random.nextInt(10) - 1;
    int j = random.nextInt(10) - 1;
    char c = "abA z".charAt(random.nextInt(5));
    Trace.note(a.length() + " " + a.isEmpty() + a.isBlank() + a.hashCode() + a.compareTo(b)
        + a.compareToIgnoreCase(b) + a.equalsIgnoreCase(b) + a.contentEquals(new StringBuilder(b))
        + a.contains(b));
    Trace.note(a.startsWith(b) + " " + a.startsWith(b, i) + a.endsWith(b) + a.indexOf(b)
        + a.indexOf(b, i) + a.indexOf(c) + a.indexOf(c, i) + a.lastIndexOf(b) + a.lastIndexOf(b, i)
        + a.lastIndexOf(c) + a.lastIndexOf(c, i));
    Trace.of("charAt", () -> a.charAt(i));
    Trace.of("substring", () -> marked(a.substring(i), a));
    Trace.of("substring", () -> marked(a.substring(i, j), a) + a.subSequence(i, j));
    Trace.of("concat", () -> marked(a.concat(b), a));
    Trace.of("repeat", () -> marked(b.repeat(i), b));
    Trace.of("replace", () -> marked(a.replace(c, 'b'), a));
    Trace.of("replace", () -> marked(a.replace(b, pick("", "a", "xy")), a));
    Trace.of("case", () -> marked(a.toUpperCase(), a) + marked(a.toLowerCase(), a));
    Trace.of("trim", () -> marked(a.trim(), a));
    Trace.of("strip",
        () -> marked(a.strip(), a) + marked(a.stripLeading(), a) + marked(a.stripTrailing(), a));
    Trace.of("chars", () -> marked(String.valueOf(a.toCharArray(), i, j), a));
    Trace.of("join",
        () -> String.join(b, a, null, b) + String.join(b, List.of(a, a))
            + String.copyValueOf(b.toCharArray()) + a.chars().sum());
    StringTokenizer tokens = new StringTokenizer(a, b, random.nextBoolean());
    while (tokens.hasMoreTokens()) {
      Trace.note(tokens.countTokens() + tokens.nextToken());
    }
    Trace.of("token", tokens::nextToken);
    Trace.note(Collections.list(new StringTokenizer(a)));
    StringJoiner joiner = random.nextBoolean() ? new StringJoiner(b)
                                               : new StringJoiner(",", a, b).setEmptyValue("none");
    for (int k = 0; k < i - 5; k++) {
      joiner.add(a);
    }
    Trace.note(joiner + " " + joiner.length());
  }

  static Object edit(StringBuilder out, int operation) {
    int i = random.nextInt(out.length() + 3) - 1;
    int j = i + random.nextInt(6) - 1;
    String text = text("xyz", 9);
    switch (operation) {
      case 0:
        return out.append(text).append('c').append(i).append((String) null);
      case 1:
        return out.append(1.5)
            .append(2.5f)
            .append(3L)
            .append(true)
            .append(text.toCharArray())
            .append(List.of())
            .append(new StringBuffer(text));
      case 2:
        return out.insert(i, text).insert(i, 'c').insert(0, j).insert(0, 0.5);
      case 3:
        return out.delete(i, j * 3);
      case 4:
        return out.deleteCharAt(i);
      case 5:
        return out.replace(i, j, text);
      case 6:
        return out.reverse();
      case 7:
        out.setLength(i);
        return out.isEmpty();
      case 8:
        out.setCharAt(i, 'q');
        return out.charAt(j);
      case 9:
        return marked(out.substring(i, j), text) + out.substring(i);
      case 10:
        return out.append(text, i % 4, j % 9);
      default:
        return out.indexOf("x") + " " + out.indexOf("xy", i) + out.lastIndexOf("z")
            + out.lastIndexOf("y", i) + out.compareTo(new StringBuilder(text))
            + marked(out.toString(), text);
    }
  }

  static String pattern(int depth) {
    StringBuilder out = new StringBuilder(pick("", "", "", "", "^"));
    for (int i = random.nextInt(3); i >= 0; i--) {
      if (depth > 0 && random.nextInt(4) == 0) {
        out.append(pick("(", "(?:"))
            .append(pattern(0))
            .append(pick("a|", "b", "|"))
            .append(pattern(0))
            .append(")");
      } else {
        out.append(pick("a", "b", ",", ".", "\\s", "\\d", "\\W", "\\.", "[ab]", "[^a,]", "[a-c1-]",
                       "[\\s,]", "(ab|a)", "(?:a+b)", "(\\w)"))
            .append(pick(
                "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,2}?", "{2,}"));
      }
    }
    return out.append(pick("", "", "", "", "$")).toString();
  }

  static void patterns() {
    String pattern = random.nextInt(20) == 0 ? "" : pattern(1);
    String text = text("aaabb, 1.\n\r", 9);
    int limit = random.nextInt(5) - 1;
    String replacement = pattern.matches(".*\\([^?].*") ? "<$1$0>" : pick("", "[$0]", "\\$");
    Trace.of(pattern + " on " + text,
        () -> text.matches(pattern) + Arrays.toString(text.split(pattern, limit))
            + text.split(pattern).length + marked(text.replaceAll(pattern, replacement), text)
            + marked(text.replaceFirst(pattern, replacement), text));
  }

  static void formats() {
    String width = pick("", "7", "-9", "012");
    String sign = pick("", "+", " ", "(");
    String head = "%" + sign + width;
    double real = random.nextInt(9) == 0
        ? new double[] {0.0, -0.0, Double.NaN, -1 / 0.0, 0.125}[random.nextInt(5)]
        : (random.nextDouble() - 0.5) * (1L << random.nextInt(40)) / 1000;
    Object whole = List.<Object>of(random.nextInt(), random.nextLong(), (byte) random.nextInt(),
                           (short) random.nextInt(), Long.MIN_VALUE)
                       .get(random.nextInt(5));
    String precision = pick("", ".0", ".2", ".11");
    for (String format : List.of(head + "d", "%," + sign + width + "d", "%" + width + "x",
             "%" + width + "X", "%" + width + "o")) {
      Trace.of(format, () -> String.format(format, whole));
    }
    for (String format : List.of(head + precision + "f", "%," + sign + width + precision + "f",
             head + precision + "e", head + precision + "E")) {
      Trace.of(format + real, () -> format.formatted(real) + format.formatted((float) real));
    }
    Trace.note(String.format("%s|%5S|%-6.2s|%b|%B|%b|%c|%3c|%%|%n|%2$s|%d|%.2f", null, "ab", "xyz",
        null, "", false, 'q', 65, null, null));
  }

  public static void main(String[] arguments) {
    for (int i = 0; i < 150 * Trace.SCALE; i++) {
      strings();
    }
    Trace.end("String");
    StringBuilder out = new StringBuilder(3);
    for (int i = 0; i < 400 * Trace.SCALE; i++) {
      int operation = random.nextInt(12);
      Trace.of("edit " + operation, () -> edit(out, operation));
    }
    Trace.note(new StringBuffer("a\ud83d\ude00b")
            .reverse()
            .append(1)
            .insert(1, 'x')
            .deleteCharAt(0)
            .toString()
            .hashCode());
    Trace.of("capacity", () -> new StringBuilder(-1));
    Trace.end("StringBuilder");
    for (int i = 0; i < 300 * Trace.SCALE; i++) {
      patterns();
    }
    Trace.end("regular expressions");
    for (int i = 0; i < 40 * Trace.SCALE; i++) {
      formats();
    }
    Trace.end("formats");
    for (char c = 0; c < 128; c++) {
      Trace.note("" + Character.isDigit(c) + Character.isLetter(c) + Character.isLetterOrDigit(c)
          + Character.isAlphabetic(c) + Character.isUpperCase(c) + Character.isLowerCase(c)
          + Character.isWhitespace(c) + Character.toUpperCase(c) + Character.toLowerCase(c)
          + Character.toUpperCase((int) c) + Character.getNumericValue(c) + Character.digit(c, 16)
          + Character.forDigit(c, 20) + Character.valueOf(c).compareTo('a')
          + Character.valueOf(c).hashCode() + Character.toString(c));
    }
    Trace.end("Character");
    System.out.printf("%d %s%n", 1, new Object() {
      public String toString() {
        System.out.print("inner ");
        return "outer";
      }
    });
    System.out.print(1.5f);
    System.out.print('c');
    System.out.print(2L);
    System.out.print(new char[] {'x'});
    System.out.println(true);
    System.out.println((Object) null);
    System.out.println(0.1);
    System.out.println();
    System.out.flush();
  }
}
