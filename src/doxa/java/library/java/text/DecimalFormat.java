package java.text;

import doxa.lang.Model;
import doxa.lang.Numbers;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Patterns of digits, with groups, a point, plain text around them and a percent sign after. */
public class DecimalFormat extends NumberFormat {
  private static final String TEXT = "[a-zA-DF-Z $:()]*";
  /** Beyond this a double has too few digits, and Java makes up the rest. */
  private static final double LARGEST = 1e15;

  private final String prefix;
  private final String suffix;
  private final int wholeDigits;
  private final int groupSize;
  private boolean isGrouped;
  private int leastDecimals;
  private int mostDecimals;

  public DecimalFormat() {
    this("#,##0.###");
  }

  public DecimalFormat(String pattern) {
    Matcher parts = Pattern.compile(
        "(" + TEXT + ")([#,]*[#0]|[#,]*[0,]*0)?(?:[.](0+#*|#+))?(" + TEXT + "%?)").matcher(pattern);
    if (!parts.matches() || parts.group(2) == null && parts.group(3) == null) {
      throw Model.unsupported("the number format \"" + pattern + "\"");
    }
    prefix = parts.group(1);
    suffix = parts.group(4);
    String whole = parts.group(2) == null ? "" : parts.group(2);
    String decimals = parts.group(3) == null ? "" : parts.group(3);
    // With a point and no 0, the # next to the point counts as one.
    boolean lacksZero = !decimals.isEmpty() && zeros(whole + decimals) == 0;
    wholeDigits = lacksZero && !whole.isEmpty() ? 1 : zeros(whole);
    leastDecimals = lacksZero && whole.isEmpty() ? 1 : zeros(decimals);
    mostDecimals = decimals.length();
    isGrouped = whole.contains(",");
    groupSize = isGrouped ? whole.length() - 1 - whole.lastIndexOf(',') : 0;
  }

  public DecimalFormat(String pattern, DecimalFormatSymbols symbols) {
    this(pattern);
  }

  private static int zeros(String digits) {
    return digits.length() - digits.replace("0", "").length();
  }

  public void setMaximumFractionDigits(int digits) {
    mostDecimals = Math.max(digits, 0);
    leastDecimals = Math.min(leastDecimals, mostDecimals);
  }

  public void setMinimumFractionDigits(int digits) {
    leastDecimals = Math.max(digits, 0);
    mostDecimals = Math.max(leastDecimals, mostDecimals);
  }

  public void setGroupingUsed(boolean isUsed) {
    isGrouped = isUsed;
  }

  public String format(long value) {
    return format((double) value);
  }

  public String format(double given) {
    String random = Model.randomText(given);
    if (random != null) {
      return random;
    }
    double value = suffix.endsWith("%") ? given * 100 : given;
    if (!(Math.max(Math.abs(value), 1) * Math.pow(10, mostDecimals) < LARGEST)) {
      throw Model.unsupported("DecimalFormat with more than 15 digits");
    }
    String[] parts = (Numbers.exactText(value, mostDecimals) + ".").split("[.]", -1);
    String decimals = parts[1];
    while (decimals.length() > leastDecimals && decimals.endsWith("0")) {
      decimals = decimals.substring(0, decimals.length() - 1);
    }
    String whole = parts[0].equals("0") && !decimals.isEmpty() ? "" : parts[0];
    StringBuilder out =
        new StringBuilder("0".repeat(Math.max(wholeDigits - whole.length(), 0)) + whole);
    for (int i = out.length() - groupSize; isGrouped && groupSize > 0 && i > 0; i -= groupSize) {
      out.insert(i, ',');
    }
    return (Double.compare(value, 0.0) < 0 ? "-" : "") + prefix + out
        + (decimals.isEmpty() ? "" : "." + decimals) + suffix;
  }
}
