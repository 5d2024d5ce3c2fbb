package java.util;

import doxa.lang.Model;
import doxa.window.Inert;
import java.io.Serializable;

/** The present time, which can be shown but not looked into. */
public class Date implements Serializable {
  public Date() {}

  @Inert
  public native long getTime();

  public boolean equals(Object other) {
    throw Model.unsupported("comparing times");
  }

  public String toString() {
    return Model.opaque("<time>");
  }
}
