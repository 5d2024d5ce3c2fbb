package doxa.window;

import doxa.lang.Model;

/** What the linker knows of the whole program. It replaces the first two by their answers. */
public final class Relevance {
  private Relevance() {}

  /** Whether the listener's method, named in a literal, can change anything but a window. */
  public static boolean acts(Object listener, String method) {
    return true;
  }

  /** Whether the field, which is not read here, can decide anything in any object. */
  public static boolean isNeeded(Object field) {
    return true;
  }

  /** Stands for a condition that is not known. */
  static boolean either() {
    return Model.choose(2) == 1;
  }

  static Error decides() {
    return Model.unsupported("a decision by an object that comes from a window");
  }

  /** Guards an operand of ==. */
  static Object known(Object operand) {
    if (operand instanceof Unknown) {
      throw decides();
    }
    return operand;
  }
}
