package doxa.lang;

/** The frames of a thread that is not running. The machine fills the fields, in this order. */
final class Coroutine {
  private int[] words;
  private Object[] references;
  private double[] doubles;

  private Coroutine() {}

  /** The lowest frame of every thread. Gives null at its end, and else what is left of it. */
  static Coroutine begin(Strand strand) {
    strand.run();
    return null;
  }

  /** Puts the frames back on the stack, and gives what their {@link #begin} gives. */
  static native Coroutine resume(Coroutine saved);

  /** Takes the frames down to the nearest {@link #begin} off the stack, as its result. */
  static native void suspend();

  /** False inside a class's initialiser and inside an {@link Atomic} method. */
  static native boolean canSwitch();
}
