package java.util;

import java.util.concurrent.Future;

public abstract class TimerTask implements Runnable {
  /** Null until it is scheduled. */
  Future<?> future;
  /** It has been cancelled, or has begun its only run. */
  boolean isOver;

  protected TimerTask() {}

  public abstract void run();

  public boolean cancel() {
    boolean wasDue = future != null && !isOver;
    isOver = true;
    if (future != null) {
      future.cancel(false);
    }
    return wasDue;
  }
}
