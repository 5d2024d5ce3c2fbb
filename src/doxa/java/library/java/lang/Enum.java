package java.lang;

import doxa.lang.Hashing;
import java.io.Serializable;

public abstract class Enum<E extends Enum<E>> implements Comparable<E>, Serializable {
  private final String name;
  private final int ordinal;

  protected Enum(String name, int ordinal) {
    this.name = name;
    this.ordinal = ordinal;
  }

  public final String name() {
    return name;
  }

  public final int ordinal() {
    return ordinal;
  }

  public String toString() {
    return name;
  }

  public final boolean equals(Object other) {
    return this == other;
  }

  public final int hashCode() {
    return Hashing.identity(this);
  }

  public final int compareTo(E other) {
    Enum<?> that = other;
    if (getClass() != that.getClass() && getDeclaringClass() != that.getDeclaringClass()) {
      throw new ClassCastException();
    }
    return ordinal - that.ordinal;
  }

  public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
    T[] constants = type.getEnumConstants();
    if (name == null) {
      throw new NullPointerException("Name is null");
    }
    for (T constant : constants) {
      if (constant.name().equals(name)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(
        "No enum constant " + type.getName().replace('$', '.') + "." + name);
  }

  public final native Class<E> getDeclaringClass();
}
