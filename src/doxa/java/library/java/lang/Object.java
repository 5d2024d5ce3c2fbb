package java.lang;

import doxa.lang.Hashing;

public class Object {
  public Object() {}

  public final native Class<?> getClass();

  protected native Object clone() throws CloneNotSupportedException;

  public boolean equals(Object other) {
    return this == other;
  }

  public int hashCode() {
    return Hashing.identity(this);
  }

  public String toString() {
    return getClass().getName() + "@" + Integer.toHexString(hashCode());
  }
}
