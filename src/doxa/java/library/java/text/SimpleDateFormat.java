package java.text;

import doxa.lang.Model;
import java.util.Locale;

public class SimpleDateFormat extends DateFormat {
  public SimpleDateFormat() {}

  public SimpleDateFormat(String pattern) {
    String letters = pattern.replaceAll("'[^']*'|[^a-zA-Z']", "");
    if (!letters.matches("[GyYMLwWDdFEuaHkKhmsSzZX]*")) {
      throw Model.unsupported("the date format \"" + pattern + "\"");
    }
  }

  public SimpleDateFormat(String pattern, Locale locale) {
    this(pattern);
  }
}
