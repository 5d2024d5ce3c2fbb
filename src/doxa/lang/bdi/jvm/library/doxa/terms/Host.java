package doxa.terms;

/** doxa's table of terms. A term is a number, which must not be kept beyond the call. */
public final class Host {
  public static final int VARIABLE = 0;
  public static final int NUMBER = 1;
  public static final int STRING = 2;
  public static final int STRUCTURE = 3;
  public static final int LIST = 4;
  public static final int NEGATION = 5;

  private Host() {}

  public static native int kind(int term);

  /** The characters of a string, or the name of an atom or structure. */
  public static native String text(int term);

  /** A number's value, or a variable's index. */
  public static native double value(int term);

  public static native int arity(int term);

  public static native int argument(int term, int index);

  public static native int variable(int index);

  public static native int number(double value);

  public static native int string(String text);

  public static native int atom(String name);

  public static native int structure(String name, int[] arguments);

  public static native int negation(int term);

  public static native int list(int[] elements, int tail);

  /** A list in the order of the elements' text. */
  public static native int sortedList(int[] elements);

  public static native int tuple(int[] elements);

  public static native int nil();

  public static native int none();

  public static int tupleOf(int... elements) {
    return tuple(elements);
  }
}
