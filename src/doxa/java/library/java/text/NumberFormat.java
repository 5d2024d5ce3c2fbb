package java.text;

import java.io.Serializable;
import java.util.Locale;

public abstract class NumberFormat implements Serializable {
  protected NumberFormat() {}

  public static NumberFormat getInstance() {
    return new DecimalFormat();
  }

  public static NumberFormat getInstance(Locale locale) {
    Locale.requireEnglish(locale);
    return getInstance();
  }

  public static NumberFormat getNumberInstance() {
    return getInstance();
  }

  public static NumberFormat getNumberInstance(Locale locale) {
    return getInstance(locale);
  }

  public abstract String format(double value);

  public abstract String format(long value);

  public final String format(Object value) {
    if (!(value instanceof Number number)) {
      throw new IllegalArgumentException("Cannot format given Object as a Number");
    }
    return value instanceof Long ? format(number.longValue()) : format(number.doubleValue());
  }

  public abstract void setMaximumFractionDigits(int digits);

  public abstract void setMinimumFractionDigits(int digits);

  public abstract void setGroupingUsed(boolean isUsed);
}
