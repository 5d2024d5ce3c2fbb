package doxa.lang;

/** Numbers to text and back. */
public final class Numbers {
  private Numbers() {}

  public static native String integerText(long value, int radix);

  public static native String unsignedText(long value, int radix);

  /** As the conversions %f and %e, for a finite number and without its sign. */
  public static native String fixedText(double value, int precision);

  public static native String scientificText(double value, int precision);

  /** As fixedText, but rounded as DecimalFormat does by default. */
  public static native String exactText(double value, int precision);

  /** NaN for a text that is no number. */
  private static native double readReal(String text, boolean isFloat);

  public static double parseReal(String given, boolean isFloat) {
    String text = given.trim();
    if (text.isEmpty()) {
      throw new NumberFormatException("empty String");
    }
    double value = readReal(text, isFloat);
    if (value == value || text.equals("NaN") || text.equals("+NaN") || text.equals("-NaN")) {
      return value;
    }
    int points = 0;
    for (int i = text.charAt(0) == '-' || text.charAt(0) == '+' ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '.') {
        points++;
      } else if (c < '0' || c > '9') {
        break;
      }
    }
    throw points > 1 ? new NumberFormatException("multiple points") : malformed(text, 10);
  }

  public static long parseInteger(String text, int radix, long max) {
    if (text == null) {
      throw new NumberFormatException("Cannot parse null string");
    }
    if (radix < 2) {
      throw new NumberFormatException("radix " + radix + " less than Character.MIN_RADIX");
    }
    if (radix > 36) {
      throw new NumberFormatException("radix " + radix + " greater than Character.MAX_RADIX");
    }
    int length = text.length();
    char sign = length > 0 ? text.charAt(0) : '0';
    int start = sign == '-' || sign == '+' ? 1 : 0;
    if (start == length) {
      throw malformed(text, radix);
    }
    // The negative range is the larger, so the sum is kept there.
    long least = sign == '-' ? -max - 1 : -max;
    long sum = 0;
    for (int i = start; i < length; i++) {
      char c = text.charAt(i);
      int digit = c >= '0' && c <= '9' ? c - '0' : Character.digit(c, radix);
      if (digit < 0 || digit >= radix || sum < (least + digit) / radix) {
        throw malformed(text, radix);
      }
      sum = sum * radix - digit;
    }
    return sign == '-' ? sum : -sum;
  }

  public static int parseSmall(String text, int radix, int max) {
    int value = Integer.parseInt(text, radix);
    if (value > max || value < -max - 1) {
      throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
    }
    return value;
  }

  private static NumberFormatException malformed(String text, int radix) {
    return new NumberFormatException(
        "For input string: \"" + text + (radix == 10 ? "\"" : "\" under radix " + radix));
  }
}
