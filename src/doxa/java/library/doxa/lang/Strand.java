package doxa.lang;

import java.util.function.BooleanSupplier;

/** What {@link Threads} knows of a thread that has been started and has not ended. */
@Untraced
final class Strand {
  final Thread thread;
  final String key;
  /** In the order of keys. */
  Strand next;
  /** Null before its first step and while it runs. */
  Coroutine stack;
  /** Null unless it is blocked. */
  BooleanSupplier condition;
  /** If this is positive it can also go on once so much time has passed. */
  long timeLeft;
  Monitors.Held held;
  /** The object in whose wait set it is. */
  Object waitsOn;
  /** Only if time is modelled: its last step took none, and ended where it had begun. */
  boolean maySpin;
  boolean hasPermit;
  /** It has been able to run since the present round began, and has not done so. */
  boolean isOwed;
  boolean hasExited;
  Pool pool;

  Strand(Thread thread, String key) {
    this.thread = thread;
    this.key = key;
  }

  boolean isBlocked() {
    return condition != null && !condition.getAsBoolean();
  }

  /** One that spins counts as blocked until it can get on, or else no time would ever pass. */
  boolean isReady() {
    return !isBlocked() && !(maySpin && Threads.isOutside() && Coroutine.changesNothing(this));
  }

  void run() {
    try {
      thread.run();
    } catch (Throwable thrown) {
      if (!thread.handle$(thrown)) {
        Threads.leaveUncaught(thrown);
      }
    }
    // To those who ask whether it has ended, this is like the release of a lock.
    Coroutine.touch(thread, Coroutine.RELEASE);
    if (pool != null) {
      Coroutine.touch(pool, Coroutine.RELEASE);
    }
  }
}
