package java.util;

import doxa.lang.ScheduledPool;
import doxa.lang.Threads;

public class Timer {
  private final ScheduledPool pool = new ScheduledPool(1);

  public Timer() {}

  public Timer(boolean isDaemon) {}

  public Timer(String name) {}

  public Timer(String name, boolean isDaemon) {}

  public void schedule(TimerTask task, long delay) {
    plan(task, delay, 0);
  }

  public void schedule(TimerTask task, long delay, long period) {
    if (delay >= 0 && period <= 0) {
      throw new IllegalArgumentException("Non-positive period.");
    }
    plan(task, delay, period);
  }

  public void scheduleAtFixedRate(TimerTask task, long delay, long period) {
    schedule(task, delay, period);
  }

  private void plan(TimerTask task, long delay, long period) {
    if (delay < 0) {
      throw new IllegalArgumentException("Negative delay.");
    }
    if (pool.isShutdown()) {
      throw new IllegalStateException("Timer already cancelled.");
    }
    if (task.future != null || task.isOver) {
      throw new IllegalStateException("Task already scheduled or cancelled");
    }
    task.future = pool.plan(task, () -> carryOut(task, period == 0), delay, period);
  }

  /** An exception ends the timer's thread, and so all its tasks. */
  private Object carryOut(TimerTask task, boolean isLast) {
    task.isOver = task.isOver || isLast;
    try {
      task.run();
    } catch (Throwable thrown) {
      Threads.leaveUncaught(thrown);
      cancel();
    }
    return null;
  }

  public void cancel() {
    pool.dropAll();
  }
}
