package java.lang;

import doxa.lang.Model;
import java.io.Serializable;

public final class Class<T> implements Serializable {
  private Class() {}

  public native String getName();

  public native String getSimpleName();

  public native boolean isInstance(Object object);

  public native T[] getEnumConstants();

  public T cast(Object object) {
    if (object != null && !isInstance(object)) {
      throw new ClassCastException(
          "Cannot cast " + object.getClass().getName() + " to " + getName());
    }
    return (T) object;
  }

  public String toString() {
    throw Model.unsupported("Class.toString()");
  }
}
