package java.time;

import doxa.lang.Model;
import java.io.Serializable;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;

/** The present time, which can be shown but not looked into. */
public final class LocalTime implements TemporalAccessor, Serializable {
  private LocalTime() {}

  public static LocalTime now() {
    return new LocalTime();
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
