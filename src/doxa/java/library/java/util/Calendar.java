package java.util;

import doxa.lang.Model;
import doxa.window.Inert;
import java.io.Serializable;

/** The present time. Its fields are as the clock: they may be shown, but decide nothing. */
public class Calendar implements Serializable {
  public static final int YEAR = 1;
  public static final int MONTH = 2;
  public static final int DATE = 5;
  public static final int DAY_OF_MONTH = 5;
  public static final int DAY_OF_YEAR = 6;
  public static final int DAY_OF_WEEK = 7;
  public static final int HOUR = 10;
  public static final int HOUR_OF_DAY = 11;
  public static final int MINUTE = 12;
  public static final int SECOND = 13;
  public static final int MILLISECOND = 14;

  protected Calendar() {}

  public static Calendar getInstance() {
    return new Calendar();
  }

  public final Date getTime() {
    return new Date();
  }

  @Inert
  public native long getTimeInMillis();

  @Inert
  public native int get(int field);

  public boolean equals(Object other) {
    throw Model.unsupported("comparing times");
  }
}
