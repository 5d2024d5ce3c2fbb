package java.util;

import doxa.lang.Model;
import java.io.Serializable;

/** The present time, which can be shown but not looked into. */
public class Date implements Serializable {
  public Date() {}

  public boolean equals(Object other) {
    throw Model.unsupported("comparing times");
  }

  public String toString() {
    return Model.opaque("<time>");
  }
}
