package doxa.lang;

import java.util.function.BooleanSupplier;

/**
 * The monitors of objects. Each thread lists those that it holds, so a free one leaves no trace.
 * The compiler calls {@link #enter} and {@link #exit} for {@code synchronized}.
 */
@Untraced
public final class Monitors {
  /** The locks of threads that ended without giving them up. */
  private static Held orphans;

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
      if (entries(self.held, lock) == 0 && !claim(self, lock)) {
        Threads.await(freedom(self, lock));
      }
      self.held = new Held(lock, self.held);
    }
  }

  public static void enterInterruptibly(Object lock) throws InterruptedException {
    Threads.block(freedom(Threads.current(), lock), Threads.FOREVER);
    enter(lock);
  }

  /** False if it is still held after so many milliseconds. */
  public static boolean enterWithin(Object lock, long limit) throws InterruptedException {
    Strand self = Threads.current();
    if (!Threads.block(() -> isOpenTo(self, lock), limit)) {
      return false;
    }
    enter(lock);
    return true;
  }

  public static void exit(Object lock) {
    Strand self = Threads.current();
    if (self != null) {
      self.held = without(self.held, lock);
      if (entries(self.held, lock) == 0) {
        Coroutine.touch(lock, Coroutine.RELEASE);
      }
    }
  }

  /** Whether the running thread could enter it now. */
  public static boolean isOpen(Object lock) {
    return isOpenTo(Threads.current(), lock);
  }

  private static boolean isOpenTo(Strand strand, Object lock) {
    Coroutine.probe(lock);
    return isFreeFor(strand, lock);
  }

  private static boolean claim(Strand strand, Object lock) {
    Coroutine.touch(lock, Coroutine.ACQUIRE);
    return isFreeFor(strand, lock);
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

  /** Whether the running thread is in any monitor. */
  public static boolean holdsAny() {
    return Threads.current() != null && Threads.current().held != null;
  }

  /** How often the running thread has entered it. */
  public static int holdCount(Object lock) {
    if (Threads.current() == null) {
      throw Model.unsupported("asking who holds a lock, in a program without threads");
    }
    return entries(Threads.current().held, lock);
  }

  private static int entries(Held held, Object lock) {
    int count = 0;
    for (Held each = held; each != null; each = each.next) {
      count += each.lock == lock ? 1 : 0;
    }
    return count;
  }

  private static boolean isFreeFor(Strand self, Object lock) {
    for (Strand each = Threads.first(); each != null; each = each.next) {
      if (each != self && each.held != null && entries(each.held, lock) > 0) {
        return false;
      }
    }
    return entries(orphans, lock) == 0;
  }

  static void orphan(Held held) {
    for (Held each = held; each != null; each = each.next) {
      orphans = new Held(each.lock, orphans);
    }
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
    if (self.thread.hasInterrupt$()) {
      self.thread.checkInterrupt$();
    }
    for (int i = 0; i < count; i++) {
      exit(lock);
    }
    self.waitsOn = set;
    Threads.suspendUntil(() -> isRoused(self, lock), limit);
    boolean wasWoken = self.waitsOn == null;
    self.waitsOn = null;
    for (int i = 0; i < count; i++) {
      enter(lock);
    }
    if (!wasWoken) {
      self.thread.checkInterrupt$();
    }
    return wasWoken;
  }

  /** It counts as wanting the lock, so that a step in which it is notified ends at the release. */
  private static boolean isRoused(Strand strand, Object lock) {
    Coroutine.touch(lock, Coroutine.ACQUIRE);
    return strand.thread.hasInterrupt$();
  }

  private static int checkOwner(Object lock) {
    int count = entries(Threads.current().held, lock);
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
    return () -> claim(strand, lock);
  }
}
