package doxa.lang;

import java.util.function.BooleanSupplier;

/**
 * The monitors of objects. Each thread lists those that it holds, so a free one leaves no trace.
 * The compiler calls {@link #enter} and {@link #exit} for {@code synchronized}.
 */
@Untraced
public final class Monitors {
  private Monitors() {}

  /** One entry into a monitor. The latest comes first. */
  static final class Held {
    final Object lock;
    Held next;

    @Untraced
    Held(Object lock, Held next) {
      this.lock = lock;
      this.next = next;
    }
  }

  public static void enter(Object lock) {
    if (lock == null) {
      throw new NullPointerException();
    }
    Strand self = Threads.current();
    if (self != null) {
      if (!isFreeFor(self, lock)) {
        Threads.await(freedom(self, lock));
      }
      self.held = new Held(lock, self.held);
    }
  }

  public static void exit(Object lock) {
    Strand self = Threads.current();
    if (self != null) {
      self.held = without(self.held, lock);
    }
  }

  private static Held without(Held held, Object lock) {
    if (held == null) {
      throw new IllegalMonitorStateException();
    }
    if (held.lock == lock) {
      return held.next;
    }
    held.next = without(held.next, lock);
    return held;
  }

  /** How often the running thread has entered it. */
  public static int holdCount(Object lock) {
    if (Threads.current() == null) {
      throw Model.unsupported("asking who holds a lock, in a program without threads");
    }
    return entries(Threads.current(), lock);
  }

  private static int entries(Strand strand, Object lock) {
    int count = 0;
    for (Held each = strand.held; each != null; each = each.next) {
      count += each.lock == lock ? 1 : 0;
    }
    return count;
  }

  private static boolean isFreeFor(Strand self, Object lock) {
    for (Strand each = Threads.first(); each != null; each = each.next) {
      if (each != self && each.held != null && entries(each, lock) > 0) {
        return false;
      }
    }
    return true;
  }

  /** For Object.wait(). */
  public static void waitOn(Object lock, long milliseconds) throws InterruptedException {
    if (milliseconds < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
    waitOn(lock, lock, milliseconds == 0 ? Threads.FOREVER : milliseconds);
  }

  /** Gives up the lock while it is in the wait set of {@code set}. False if the time ran out. */
  public static boolean waitOn(Object lock, Object set, long limit) throws InterruptedException {
    Strand self = Threads.current();
    if (self == null) {
      throw Model.unsupported("waiting for another thread");
    }
    int count = checkOwner(lock);
    self.thread.checkInterrupt();
    for (int i = 0; i < count; i++) {
      exit(lock);
    }
    self.waitsOn = set;
    Threads.suspendUntil(() -> self.thread.hasInterrupt(), limit);
    boolean wasWoken = self.waitsOn == null;
    self.waitsOn = null;
    for (int i = 0; i < count; i++) {
      enter(lock);
    }
    if (!wasWoken) {
      self.thread.checkInterrupt();
    }
    return wasWoken;
  }

  private static int checkOwner(Object lock) {
    int count = entries(Threads.current(), lock);
    if (count == 0) {
      throw new IllegalMonitorStateException("current thread is not owner");
    }
    return count;
  }

  /** For Object.notify() and notifyAll(). */
  public static void wake(Object lock, boolean wakesAll) {
    wake(lock, lock, wakesAll);
  }

  /** Takes all threads, or any one, out of the wait set of {@code set}. */
  public static void wake(Object lock, Object set, boolean wakesAll) {
    if (Threads.current() == null) {
      return;
    }
    checkOwner(lock);
    int count = 0;
    for (Strand each = Threads.first(); each != null; each = each.next) {
      count += each.waitsOn == set ? 1 : 0;
    }
    int index = wakesAll || count == 0 ? 0 : Model.choose(count);
    for (Strand each = Threads.first(); each != null; each = each.next) {
      if (each.waitsOn == set && (wakesAll || index-- == 0)) {
        each.waitsOn = null;
        each.timeLeft = 0;
        each.condition = freedom(each, lock);
      }
    }
  }

  private static BooleanSupplier freedom(Strand strand, Object lock) {
    return () -> isFreeFor(strand, lock);
  }
}
