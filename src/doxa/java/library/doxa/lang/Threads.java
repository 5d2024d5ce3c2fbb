package doxa.lang;

import java.util.function.BooleanSupplier;

/**
 * Threads are coroutines, and the host says which one takes the next step. This class has no
 * initialiser, so that it leaves no trace in a program that has no threads.
 */
@Untraced
public final class Threads {
  /** For {@link #block}. */
  public static final long FOREVER = -1;

  private static Strand first;
  /** Stands for the host's own calls. Null until {@link #configure}. */
  private static Strand host;
  private static Strand current;
  private static Thread mainThread;
  private static boolean isTimed;
  private static boolean isFair;
  private static boolean isWatched;
  private static boolean isSwitching;
  private static Throwable uncaught;
  private static Runnable exit;

  private Threads() {}

  /** Without this, sleeping does nothing and no thread can be started. */
  public static void configure(boolean timed, boolean fair, boolean watched) {
    isTimed = timed;
    isFair = fair;
    isWatched = watched;
    host = new Strand(currentThread(), "main");
    current = host;
  }

  /** Threads are sorted by key, so that the order in which they are made gives no more states. */
  public static Thread spawn(String key, Runnable body) {
    Thread thread = new Thread(body);
    thread.startAs$(key);
    return thread;
  }

  /** For Thread.start(). */
  public static void add(Thread thread, String key) {
    if (host == null) {
      throw Model.unsupported("a thread");
    }
    switchSoon();
    Strand added = new Strand(thread, key);
    if (first == null || first.key.compareTo(key) > 0) {
      added.next = first;
      first = added;
    } else {
      Strand before = first;
      while (before.next != null && before.next.key.compareTo(key) <= 0) {
        before = before.next;
      }
      added.next = before.next;
      before.next = added;
    }
  }

  /** Those that can take a step now. */
  public static Thread[] runnable() {
    return readyFrom(first, 0);
  }

  private static Thread[] readyFrom(Strand from, int before) {
    for (Strand each = from; each != null; each = each.next) {
      if (each.isReady()) {
        Thread[] all = readyFrom(each.next, before + 1);
        all[before] = each.thread;
        return all;
      }
    }
    return new Thread[before];
  }

  public static boolean isIdle() {
    for (Strand each = first; each != null; each = each.next) {
      if (each.isReady()) {
        return false;
      }
    }
    return true;
  }

  /** Runs a thread that is runnable to its next switch point. */
  public static void step(Thread thread) {
    Thread[] ready = runnable();
    int index = 0;
    while (ready[index] != thread) {
      index++;
    }
    step(strandOf(thread), plan(ready)[index]);
  }

  /** A step of any runnable thread. It is quicker than to choose one first. */
  public static void stepAny() {
    Thread[] ready = runnable();
    int[] fuses = plan(ready);
    int index = Model.choose(ready.length);
    step(strandOf(ready[index]), fuses[index]);
  }

  private static int[] plan(Thread[] ready) {
    int count = 0;
    for (Strand each = first; each != null; each = each.next) {
      count++;
    }
    if (count == 1 && !isWatched) {
      return new int[] {Coroutine.UNPLANNED};
    }
    Strand[] all = new Strand[count];
    int placed = 0;
    for (Strand each = first; each != null; each = each.next) {
      all[placed < ready.length && each.thread == ready[placed] ? placed++ : --count] = each;
    }
    return Coroutine.plan(all, ready.length, isWatched);
  }

  /** The machine calls this on a copy of itself, to see what a thread would touch. */
  static void rehearse(Strand strand) {
    if (!strand.isBlocked()) {
      run(strand, Coroutine.UNPLANNED);
    }
  }

  private static void step(Strand strand, int fuse) {
    if (isFair) {
      beginRound();
    }
    run(strand, fuse);
    if (isFair) {
      for (Strand each = first; each != null; each = each.next) {
        each.isOwed = each.isOwed && each != strand && each.isReady();
      }
    }
  }

  private static void beginRound() {
    if (!neglects()) {
      for (Strand each = first; each != null; each = each.next) {
        each.isOwed = each.isReady();
      }
    }
  }

  /**
   * Whether a round is under way: one ends when each thread that could run at its start has run or
   * has been blocked. So a run is fair unless this is true from some point on.
   */
  public static boolean neglects() {
    for (Strand each = first; each != null; each = each.next) {
      if (each.isOwed) {
        return true;
      }
    }
    return false;
  }

  /** Runs it with no switching, until it ends (true) or blocks or parks (false). */
  public static boolean finish(Thread thread) {
    Strand strand = strandOf(thread);
    return strand == null || !strand.isBlocked() && run(strand, Coroutine.NO_STEP);
  }

  private static boolean run(Strand strand, int fuse) {
    if (current != host) {
      throw Model.unsupported("running one thread from inside another");
    }
    current = strand;
    isSwitching = fuse != Coroutine.NO_STEP;
    strand.condition = null;
    strand.timeLeft = 0;
    Coroutine saved = strand.stack;
    strand.stack = null;
    Coroutine.setFuse(fuse);
    Coroutine rest = saved == null ? Coroutine.begin(strand) : Coroutine.resume(saved);
    Coroutine.setFuse(Coroutine.NO_STEP);
    strand.stack = rest;
    strand.maySpin = isTimed && strand.condition == null && Coroutine.haveOnePlace(saved, rest);
    current = host;
    isSwitching = false;
    boolean hasEnded = rest == null || strand.hasExited;
    if (hasEnded) {
      Monitors.orphan(rest == null ? strand.held : null);
      remove(strand);
    }
    return hasEnded;
  }

  private static void remove(Strand strand) {
    if (first == strand) {
      first = strand.next;
    }
    for (Strand each = first; each != null; each = each.next) {
      if (each.next == strand) {
        each.next = strand.next;
      }
    }
    strand.thread.forgetTask$();
    if (strand.pool != null) {
      strand.pool.taskEnded();
    }
  }

  /** Drops a thread that is not running, with its locks. */
  public static void discard(Thread thread) {
    Strand strand = strandOf(thread);
    if (strand != null) {
      switchSoon();
      remove(strand);
    }
  }

  /** Drops every thread but the one that is running, as when a JVM exits. */
  public static void discardOthers() {
    switchSoon();
    for (Strand each = first; each != null; each = each.next) {
      if (each != current && each.pool != null) {
        each.pool.abandon();
      }
    }
    first = current == host ? null : current;
    if (first != null) {
      first.next = null;
    }
  }

  /** A switch point, inside a thread. */
  public static void pause() {
    if (isSwitching && Coroutine.canSwitch()) {
      Coroutine.offer();
    } else {
      switchSoon();
    }
  }

  /**
   * Ends the step once the thread is back in users' code. It is for {@link Untraced} code that lets
   * another thread run, or whose order among threads matters.
   */
  public static void switchSoon() {
    if (isSwitching) {
      Coroutine.setFuse(1);
    }
  }

  /** Blocks until {@link #unpark}, which may have come before. */
  public static void park() {
    Strand strand = current;
    await(() -> strand.hasPermit);
    strand.hasPermit = false;
  }

  public static void unpark(Thread thread) {
    Strand strand = strandOf(thread);
    if (strand != null) {
      strand.hasPermit = true;
      switchSoon();
    }
  }

  /** Blocks until the condition, which has no effects, is true. It still is on return. */
  public static void await(BooleanSupplier condition) {
    if (!condition.getAsBoolean()) {
      checkCanWait();
      current.condition = condition;
      Coroutine.suspend();
    }
  }

  private static void checkCanWait() {
    if (current == host) {
      throw Model.unsupported("waiting for another thread");
    }
  }

  /**
   * As {@link #await}, but for at most so many milliseconds, or FOREVER, and not past an interrupt.
   * Gives the condition's value.
   */
  public static boolean block(BooleanSupplier condition, long limit) throws InterruptedException {
    Thread thread = currentThread();
    thread.checkInterrupt$();
    if (!condition.getAsBoolean() && limit != 0) {
      suspendUntil(() -> condition.getAsBoolean() || thread.hasInterrupt$(), limit);
      thread.checkInterrupt$();
    }
    return condition.getAsBoolean();
  }

  static void suspendUntil(BooleanSupplier condition, long limit) {
    checkCanWait();
    if (limit == FOREVER || isTimed) {
      current.condition = condition;
      current.timeLeft = limit == FOREVER ? 0 : limit;
    }
    Coroutine.suspend();
  }

  /** For Thread.sleep(). */
  public static void sleep(long milliseconds) throws InterruptedException {
    if (host == null) {
      return;
    }
    Thread thread = current.thread;
    // An interrupt that comes later is noticed on waking, so this look races with nothing.
    if (thread.hasInterrupt$()) {
      thread.checkInterrupt$();
    }
    if (isSwitching && Coroutine.canSwitch()) {
      if (isTimed && milliseconds > 0) {
        current.condition = () -> thread.hasInterrupt$();
        current.timeLeft = milliseconds;
      }
      Coroutine.suspend();
      Thread.currentThread().checkInterrupt$();
    }
  }

  /** Makes a thread that has not begun sleep first. */
  static void delay(Thread thread, long milliseconds) {
    if (isTimed && milliseconds > 0) {
      Strand strand = strandOf(thread);
      strand.condition = () -> false;
      strand.timeLeft = milliseconds;
    }
  }

  static boolean isOutside() {
    return current == host;
  }

  static boolean isTimed() {
    return isTimed;
  }

  /** The least time that a thread has left to sleep, or -1. */
  public static long alarm() {
    long least = -1;
    for (Strand each = first; each != null; each = each.next) {
      if (each.timeLeft > 0 && (least < 0 || each.timeLeft < least)) {
        least = each.timeLeft;
      }
    }
    return least;
  }

  public static void pass(long milliseconds) {
    for (Strand each = first; each != null; each = each.next) {
      if (each.timeLeft > milliseconds) {
        each.timeLeft -= milliseconds;
      } else if (each.timeLeft > 0) {
        each.timeLeft = 0;
        each.condition = null;
      }
    }
  }

  /** What has ended a thread since the last call, or null. */
  public static Throwable takeUncaught() {
    Throwable thrown = uncaught;
    uncaught = null;
    return thrown;
  }

  public static void leaveUncaught(Throwable thrown) {
    uncaught = uncaught == null ? thrown : uncaught;
  }

  /** What System.exit() runs before it ends its thread. Without a hook it is unsupported. */
  public static void onExit(Runnable hook) {
    exit = hook;
  }

  /** For System.exit(). No {@code finally} block runs after it. */
  public static void exit() {
    if (exit == null || current == host) {
      throw Model.unsupported("System.exit");
    }
    exit.run();
    discardOthers();
    current.hasExited = true;
    Coroutine.suspend();
  }

  public static Thread currentThread() {
    if (current != null) {
      return current.thread;
    }
    if (mainThread == null) {
      mainThread = new Thread("main");
    }
    return mainThread;
  }

  public static boolean isAlive(Thread thread) {
    return thread == mainThread || strandOf(thread) != null;
  }

  /** As {@link #isAlive}, for code that does something else if the thread has not ended yet. */
  public static boolean probe(Thread thread) {
    Coroutine.probe(thread);
    return isAlive(thread);
  }

  /** Null once the thread has ended. */
  public static String keyOf(Thread thread) {
    Strand strand = strandOf(thread);
    return strand == null ? null : strand.key;
  }

  static Strand strandOf(Thread thread) {
    Strand each = first;
    while (each != null && each.thread != thread) {
      each = each.next;
    }
    return each;
  }

  static Strand first() {
    return first;
  }

  /** Null if the program has no threads. */
  static Strand current() {
    return current;
  }
}
