package java.util;

import doxa.lang.Model;
import java.io.Serializable;

public class Calendar implements Serializable {
  protected Calendar() {}

  public static Calendar getInstance() {
    return new Calendar();
  }

  public final Date getTime() {
    return new Date();
  }

  public boolean equals(Object other) {
    throw Model.unsupported("comparing times");
  }
}
