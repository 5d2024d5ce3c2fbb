package doxa.lang;

/** The frames of a thread that is not running. The machine fills the fields, in this order. */
@Untraced
final class Coroutine {
  // For touch().
  static final int ACQUIRE = 2;
  static final int RELEASE = 3;
  // For setFuse().
  static final int NO_STEP = 0;
  static final int UNPLANNED = -1;

  private int[] words;
  private Object[] references;
  private double[] doubles;

  private Coroutine() {}

  /** The lowest frame of every thread. Gives null at its end, and else what is left of it. */
  static Coroutine begin(Strand strand) {
    strand.run();
    return null;
  }

  /** Whether both stand at the same instructions with the same numbers. */
  static boolean haveOnePlace(Coroutine one, Coroutine other) {
    boolean isSame = one != null && other != null && one.words.length == other.words.length;
    for (int i = 0; isSame && i < one.words.length; i++) {
      isSame = one.words[i] == other.words[i];
    }
    return isSame;
  }

  /** Puts the frames back on the stack, and gives what their {@link #begin} gives. */
  static native Coroutine resume(Coroutine saved);

  /** Takes the frames down to the nearest {@link #begin} off the stack, as its result. */
  static native void suspend();

  /** False inside a class's initialiser and inside an {@link Atomic} method. */
  static native boolean canSwitch();

  /** As {@link #suspend}, unless the thread will sleep or end before it touches anything shared. */
  static native void offer();

  /** The step is to end at this boundary from now: see machine/tracer.hpp. */
  static native void setFuse(int boundaries);

  /** Whether its next step would lead back to the present state. */
  static native boolean changesNothing(Strand strand);

  /** For each of the first {@code ready} strands, the fuse of its next step. */
  static native int[] plan(Strand[] strands, int ready, boolean isWatched);

  /** Tells a trial run that the thread waits for a lock or takes it, or that it gives it up. */
  static native void touch(Object lock, int access);

  /** Tells it that the thread asks whether the lock is held. */
  static native void probe(Object lock);
}
