package java.time;

import doxa.lang.Model;
import java.io.Serializable;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;

/** The present time, which can be shown but not looked into. */
public final class LocalDate implements TemporalAccessor, Serializable {
  private LocalDate() {}

  public static LocalDate now() {
    return new LocalDate();
  }

  public String format(DateTimeFormatter formatter) {
    return formatter.format(this);
  }

  public boolean equals(Object other) {
    throw Model.unsupported("comparing times");
  }

  public String toString() {
    return Model.opaque("<time>");
  }
}
