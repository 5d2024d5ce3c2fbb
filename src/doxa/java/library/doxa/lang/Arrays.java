package doxa.lang;

public final class Arrays {
  private Arrays() {}

  /** A copy of the same runtime type, cut short or filled with zeros. */
  public static native Object resized(Object array, int length);
}
