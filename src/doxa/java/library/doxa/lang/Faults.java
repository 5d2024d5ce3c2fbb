package doxa.lang;

/** The interpreter calls these when an instruction fails, or an exception is not caught. */
public final class Faults {
  private Faults() {}

  static void nullPointer(String message) {
    throw new NullPointerException(message);
  }

  static void arithmetic(String message) {
    throw new ArithmeticException(message);
  }

  static void arrayIndex(String message) {
    throw new ArrayIndexOutOfBoundsException(message);
  }

  static void stringIndex(String message) {
    throw new StringIndexOutOfBoundsException(message);
  }

  static void classCast(String message) {
    throw new ClassCastException(message);
  }

  static void negativeArraySize(String message) {
    throw new NegativeArraySizeException(message);
  }

  static void arrayStore(String message) {
    throw new ArrayStoreException(message);
  }

  static void cloneNotSupported(String message) throws CloneNotSupportedException {
    throw new CloneNotSupportedException(message);
  }

  static void noClassDefinition(String message) {
    throw new NoClassDefFoundError(message);
  }

  /** What the use of a class throws, when its initialiser has thrown this. */
  public static Throwable inInitialiser(Throwable thrown) {
    return thrown instanceof Error ? thrown : new ExceptionInInitializerError(thrown);
  }

  static String describe(Throwable uncaught) {
    String text;
    try {
      text = uncaught.toString();
    } catch (Throwable again) {
      text = null;
    }
    return text == null ? uncaught.getClass().getName() : text;
  }
}
