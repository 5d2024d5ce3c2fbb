package java.util;

import doxa.lang.Model;
import java.io.Serializable;

/** A random one, which can be shown but not looked into. It equals no other. */
public final class UUID implements Serializable {
  private UUID() {}

  public static UUID randomUUID() {
    return new UUID();
  }

  public String toString() {
    return Model.opaque("<uuid>");
  }
}
