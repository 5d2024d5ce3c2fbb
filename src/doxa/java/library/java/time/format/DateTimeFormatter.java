package java.time.format;

import doxa.lang.Model;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.TemporalAccessor;

public final class DateTimeFormatter {
  private static final String DATE = "yuMdE";
  private static final String TIME = "HhmsSa";

  private final String letters;

  private DateTimeFormatter(String letters) {
    this.letters = letters;
  }

  public static DateTimeFormatter ofPattern(String pattern) {
    String letters = pattern.replaceAll("'[^']*'|[-:/., _]", "");
    if (!letters.matches("[" + DATE + TIME + "]*")) {
      throw Model.unsupported("the date format \"" + pattern + "\"");
    }
    return new DateTimeFormatter(letters);
  }

  public String format(TemporalAccessor time) {
    if (time instanceof LocalDate && !letters.matches("[" + DATE + "]*")
        || time instanceof LocalTime && !letters.matches("[" + TIME + "]*")) {
      throw Model.unsupported("a format with a field that its time lacks");
    }
    return time.toString();
  }
}
