package java.lang;

import doxa.lang.Model;
import doxa.lang.Monitors;
import doxa.lang.Threads;
import doxa.lang.Untraced;

/** The methods whose names end in $ are for doxa.lang. */
public class Thread implements Runnable {
  public static final int MIN_PRIORITY = 1;
  public static final int NORM_PRIORITY = 5;
  public static final int MAX_PRIORITY = 10;

  private Runnable task;
  /** Null for a name that Java would number, since a counter would make every state new. */
  private String name;
  private int priority = NORM_PRIORITY;
  private boolean isStarted;
  private boolean isDaemon;
  private boolean isInterrupted;
  private UncaughtExceptionHandler handler;

  public interface UncaughtExceptionHandler {
    void uncaughtException(Thread thread, Throwable thrown);
  }

  /** Platform threads and virtual ones are the same here. */
  public static final class Builder {
    private String name;

    private Builder() {}

    public Builder name(String given) {
      name = given.toString();
      return this;
    }

    public Thread unstarted(Runnable task) {
      return name == null ? new Thread(task) : new Thread(task, name);
    }

    public Thread start(Runnable task) {
      Thread thread = unstarted(task);
      thread.start();
      return thread;
    }
  }

  public Thread() {}

  public Thread(Runnable task) {
    this.task = task;
  }

  public Thread(String name) {
    this(null, name);
  }

  public Thread(Runnable task, String name) {
    this.task = task;
    setName(name);
  }

  public static Thread currentThread() {
    return Threads.currentThread();
  }

  public static Builder ofPlatform() {
    return new Builder();
  }

  public static Builder ofVirtual() {
    return new Builder();
  }

  public static Thread startVirtualThread(Runnable task) {
    return ofVirtual().start(task);
  }

  public static void sleep(long milliseconds) throws InterruptedException {
    if (milliseconds < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
    Threads.sleep(milliseconds);
  }

  public static void sleep(long milliseconds, int nanoseconds) throws InterruptedException {
    sleep(nanoseconds > 0 && milliseconds >= 0 ? milliseconds + 1 : milliseconds);
  }

  public static void yield() {
    Threads.pause();
  }

  public static void onSpinWait() {
    Threads.pause();
  }

  public static boolean holdsLock(Object lock) {
    return Monitors.holdCount(lock) > 0;
  }

  public static boolean interrupted() {
    return currentThread().takeInterrupt();
  }

  public void run() {
    if (task != null) {
      task.run();
    }
  }

  public void start() {
    startAs$((task == null ? this : task).getClass().getName());
  }

  public final void startAs$(String key) {
    if (isStarted) {
      throw new IllegalThreadStateException();
    }
    isStarted = true;
    Threads.add(this, key);
  }

  @Untraced
  public final void forgetTask$() {
    task = null;
  }

  public final boolean runsOnly$(Runnable given) {
    return getClass() == Thread.class && task == given && handler == null && !isStarted;
  }

  public void setUncaughtExceptionHandler(UncaughtExceptionHandler given) {
    handler = given;
  }

  /** False if it has no handler. */
  public final boolean handle$(Throwable thrown) {
    if (handler == null) {
      return false;
    }
    try {
      handler.uncaughtException(this, thrown);
    } catch (Throwable again) {
      Threads.leaveUncaught(again);
    }
    return true;
  }

  public final boolean isAlive() {
    return isStarted ? Threads.probe(this) : Threads.isAlive(this);
  }

  public final void join() throws InterruptedException {
    if (isStarted && Threads.isAlive(this)) {
      Threads.block(() -> !Threads.isAlive(this), Threads.FOREVER);
    }
  }

  public final void join(long milliseconds) throws InterruptedException {
    if (milliseconds < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
    if (milliseconds == 0) {
      join();
    } else if (isAlive()) {
      Threads.block(() -> !isAlive(), milliseconds);
    }
  }

  public void interrupt() {
    isInterrupted = true;
    Threads.switchSoon();
  }

  public boolean isInterrupted() {
    return isInterrupted;
  }

  @Untraced
  public final boolean hasInterrupt$() {
    return isInterrupted;
  }

  public final void checkInterrupt$() throws InterruptedException {
    if (takeInterrupt()) {
      throw new InterruptedException();
    }
  }

  private boolean takeInterrupt() {
    if (!isInterrupted) {
      return false;
    }
    isInterrupted = false;
    return true;
  }

  public final String getName() {
    return name == null ? Model.opaque("<thread>") : name;
  }

  public final void setName(String given) {
    if (given == null) {
      throw new NullPointerException("name cannot be null");
    }
    name = given;
  }

  public final boolean isDaemon() {
    return isDaemon;
  }

  public final void setDaemon(boolean on) {
    if (Threads.isAlive(this)) {
      throw new IllegalThreadStateException();
    }
    isDaemon = on;
  }

  public final int getPriority() {
    return priority;
  }

  public final void setPriority(int given) {
    if (given < MIN_PRIORITY || given > MAX_PRIORITY) {
      throw new IllegalArgumentException();
    }
    priority = given;
  }

  public String toString() {
    return Model.opaque("Thread[" + getName() + "]");
  }
}
