package doxa.lang;

import java.io.PrintStream;

/** One call of String.format or printf, in an English locale. A mistake in it is unsupported. */
public final class Formatting {
  private final String format;
  private final Object[] arguments;
  private int at;
  private int nextArgument;
  private String flags;
  private int width;
  private int precision;

  public Formatting(String format, Object[] arguments) {
    this.format = format;
    this.arguments = arguments;
  }

  public String text() {
    String out = "";
    while (at < format.length()) {
      out += piece();
    }
    return out;
  }

  /** Piece by piece, since an argument's toString() may print too. */
  public void printTo(PrintStream stream) {
    while (at < format.length()) {
      stream.print(piece());
    }
  }

  private String piece() {
    int start = at;
    if (!skip('%')) {
      int mark = format.indexOf('%', at);
      at = mark < 0 ? format.length() : mark;
      return format.substring(start, at);
    }
    int position = number();
    if (position < 0 || !skip('$')) {
      position = -1;
      at = start + 1;
    }
    flags = "";
    while ("-+ 0,(".indexOf(peek()) >= 0) {
      require(!has(peek()));
      flags += format.charAt(at++);
    }
    width = number();
    precision = -1;
    if (skip('.')) {
      precision = number();
      require(precision >= 0);
    }
    char letter = peek();
    at++;
    require(position != 0 && (width >= 0 || !has('-') && !has('0')));
    require(!(has('-') && has('0')) && !(has('+') && has(' ')));
    if (letter == 'n' || letter == '%') {
      require(at == start + 2);
      return letter == 'n' ? "\n" : "%";
    }
    int index = position > 0 ? position - 1 : nextArgument++;
    require(arguments == null || index < arguments.length);
    String text =
        convert(Character.toLowerCase(letter), arguments == null ? null : arguments[index]);
    if (Model.isOpaque(text)) {
      return text;
    }
    if (Character.isUpperCase(letter)) {
      require(letter != 'D' && letter != 'F' && letter != 'O');
      text = text.toUpperCase();
    }
    if (width <= text.length()) {
      return text;
    }
    String padding = " ".repeat(width - text.length());
    return has('-') ? text + padding : padding + text;
  }

  private String convert(char letter, Object value) {
    if (letter == 's' || letter == 'b') {
      allow("-");
      String text = letter == 's'
          ? String.valueOf(value)
          : String.valueOf(
                value instanceof Boolean ? ((Boolean) value).booleanValue() : value != null);
      require(text != null);
      return cut(text);
    }
    if (letter == 'f' || letter == 'e') {
      allow(letter == 'f' ? "-+ 0,(" : "-+ 0(");
      require(value == null || value instanceof Double || value instanceof Float);
      return value == null ? cut("null") : real(((Number) value).doubleValue(), letter == 'f');
    }
    require(precision < 0);
    if (letter == 'c') {
      allow("-");
      if (value instanceof Integer) {
        return Character.toString(((Integer) value).intValue());
      }
      require(value == null || value instanceof Character);
      return String.valueOf(value);
    }
    require(letter == 'd' || letter == 'x' || letter == 'o');
    allow(letter == 'd' ? "-+ 0,(" : "-0");
    return value == null ? "null" : integer(value, letter);
  }

  private String integer(Object value, char letter) {
    int bits = value instanceof Integer ? 32
        : value instanceof Short        ? 16
        : value instanceof Byte         ? 8
                                        : 64;
    require(bits < 64 || value instanceof Long);
    long number = ((Number) value).longValue();
    if (letter == 'd') {
      return signed(number < 0, grouped(Numbers.unsignedText(Math.abs(number), 10)), has('0'));
    }
    return signed(
        false, Numbers.unsignedText(number & -1L >>> 64 - bits, letter == 'x' ? 16 : 8), has('0'));
  }

  private String real(double value, boolean isFixed) {
    String random = Model.randomText(value);
    if (random != null) {
      return random;
    }
    if (value != value) {
      return "NaN";
    }
    boolean isNegative = Double.compare(value, 0.0) < 0;
    if (Double.isInfinite(value)) {
      return signed(isNegative, "Infinity", false);
    }
    int digits = precision < 0 ? 6 : precision;
    return signed(isNegative,
        isFixed ? grouped(Numbers.fixedText(value, digits)) : Numbers.scientificText(value, digits),
        has('0'));
  }

  private String grouped(String digits) {
    if (!has(',')) {
      return digits;
    }
    StringBuilder out = new StringBuilder(digits);
    int point = digits.indexOf('.');
    for (int i = (point < 0 ? digits.length() : point) - 3; i > 0; i -= 3) {
      out.insert(i, ',');
    }
    return out.toString();
  }

  private String signed(boolean isNegative, String digits, boolean hasZeros) {
    String before = isNegative ? has('(') ? "(" : "-" : has('+') ? "+" : has(' ') ? " " : "";
    String after = isNegative && has('(') ? ")" : "";
    int zeros = hasZeros ? width - before.length() - digits.length() - after.length() : 0;
    return before + "0".repeat(Math.max(zeros, 0)) + digits + after;
  }

  private String cut(String text) {
    return precision < 0 || Model.isOpaque(text) || precision >= text.length()
        ? text
        : text.substring(0, precision);
  }

  private char peek() {
    require(at < format.length());
    return format.charAt(at);
  }

  private boolean skip(char c) {
    boolean isThere = peek() == c;
    at += isThere ? 1 : 0;
    return isThere;
  }

  /** -1 if there is none. */
  private int number() {
    int value = -1;
    while (peek() >= '0' && peek() <= '9') {
      value = Math.max(value, 0) * 10 + format.charAt(at++) - '0';
      require(value < 10000);
    }
    return value;
  }

  private boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }

  private void allow(String allowed) {
    for (int i = 0; i < flags.length(); i++) {
      require(allowed.indexOf(flags.charAt(i)) >= 0);
    }
  }

  private void require(boolean condition) {
    if (!condition) {
      throw Model.unsupported("the format \"" + format + "\" with these arguments");
    }
  }
}
