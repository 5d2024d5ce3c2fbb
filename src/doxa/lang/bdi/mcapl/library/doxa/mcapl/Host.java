package doxa.mcapl;

/** doxa's table of terms. A term is a number, which must not be kept beyond the call. */
final class Host {
  static final int VARIABLE = 0;
  static final int NUMBER = 1;
  static final int STRING = 2;
  static final int STRUCTURE = 3;
  static final int LIST = 4;
  static final int NEGATION = 5;

  private Host() {}

  static native int kind(int term);

  /** The characters of a string, or the name of an atom or structure. */
  static native String text(int term);

  /** A number's value, or a variable's index. */
  static native double value(int term);

  static native int arity(int term);

  static native int argument(int term, int index);

  static native int variable(int index);

  static native int number(double value);

  static native int string(String text);

  static native int atom(String name);

  static native int structure(String name, int[] arguments);

  static native int negation(int term);

  static native int list(int[] elements, int tail);

  /** A list in the order of the elements' text. */
  static native int sortedList(int[] elements);

  static native int tuple(int[] elements);

  static native int nil();

  static native int none();

  static int tupleOf(int... elements) {
    return tuple(elements);
  }
}
