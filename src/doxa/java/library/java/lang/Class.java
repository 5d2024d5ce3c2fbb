package java.lang;

import doxa.lang.Model;
import doxa.window.Inert;
import doxa.window.Unknown;
import java.io.Serializable;

public final class Class<T> implements Serializable {
  private Class() {}

  public native String getName();

  public native String getSimpleName();

  public native boolean isInstance(Object object);

  public native T[] getEnumConstants();

  // These give what a window may show, such as a picture.

  @Inert
  public native java.net.URL getResource();

  @Inert
  public native java.io.InputStream getResourceAsStream();

  @Inert
  public native Unknown getClassLoader();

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
