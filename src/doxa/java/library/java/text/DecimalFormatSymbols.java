package java.text;

import java.io.Serializable;
import java.util.Locale;

public class DecimalFormatSymbols implements Serializable {
  public DecimalFormatSymbols() {}

  public DecimalFormatSymbols(Locale locale) {
    Locale.requireEnglish(locale);
  }

  public static DecimalFormatSymbols getInstance(Locale locale) {
    return new DecimalFormatSymbols(locale);
  }
}
