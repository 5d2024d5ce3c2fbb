package java.time;

import doxa.lang.Model;
import java.io.Serializable;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;

/** The present time, which can be shown but not looked into. */
public final class LocalDateTime implements TemporalAccessor, Serializable {
  private LocalDateTime() {}

  public static LocalDateTime now() {
    return new LocalDateTime();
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
