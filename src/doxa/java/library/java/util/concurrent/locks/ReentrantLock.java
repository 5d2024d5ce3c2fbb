package java.util.concurrent.locks;

import doxa.lang.Model;
import doxa.lang.Monitors;
import doxa.lang.Threads;
import java.io.Serializable;
import java.util.concurrent.TimeUnit;

/** Any thread that waits may be the next to get it, even if it is asked to be fair. */
public class ReentrantLock implements Lock, Serializable {
  private final Object monitor = new Object();

  public ReentrantLock() {}

  public ReentrantLock(boolean isFair) {}

  public void lock() {
    Monitors.enter(monitor);
  }

  public void lockInterruptibly() throws InterruptedException {
    Monitors.enterInterruptibly(monitor);
  }

  public boolean tryLock() {
    if (!Monitors.isOpen(monitor)) {
      return false;
    }
    Monitors.enter(monitor);
    return true;
  }

  public boolean tryLock(long limit, TimeUnit unit) throws InterruptedException {
    return Monitors.enterWithin(monitor, unit.toLimit(limit));
  }

  public void unlock() {
    Monitors.exit(monitor);
  }

  public int getHoldCount() {
    return Monitors.holdCount(monitor);
  }

  public boolean isHeldByCurrentThread() {
    return getHoldCount() > 0;
  }

  public boolean isLocked() {
    return isHeldByCurrentThread() || !Monitors.isOpen(monitor);
  }

  public Condition newCondition() {
    return new Waiters(monitor);
  }

  private static final class Waiters implements Condition {
    private final Object monitor;

    Waiters(Object monitor) {
      this.monitor = monitor;
    }

    public void await() throws InterruptedException {
      Monitors.waitOn(monitor, this, Threads.FOREVER);
    }

    public boolean await(long limit, TimeUnit unit) throws InterruptedException {
      return Monitors.waitOn(monitor, this, Math.max(1, unit.toLimit(limit)));
    }

    public void awaitUninterruptibly() {
      try {
        await();
      } catch (InterruptedException interrupt) {
        throw Model.unsupported("an interrupt during awaitUninterruptibly");
      }
    }

    public void signal() {
      Monitors.wake(monitor, this, false);
    }

    public void signalAll() {
      Monitors.wake(monitor, this, true);
    }
  }
}
