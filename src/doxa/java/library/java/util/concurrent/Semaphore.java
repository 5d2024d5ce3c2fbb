package java.util.concurrent;

import doxa.lang.Threads;
import java.io.Serializable;

/** Any thread that waits may be the next to get a permit, even if it is asked to be fair. */
public class Semaphore implements Serializable {
  private int permits;

  public Semaphore(int permits) {
    this.permits = permits;
  }

  public Semaphore(int permits, boolean isFair) {
    this(permits);
  }

  private static int checked(int count) {
    if (count < 0) {
      throw new IllegalArgumentException();
    }
    return count;
  }

  private boolean takeWithin(int count, long limit) throws InterruptedException {
    return Threads.block(() -> permits >= count, limit) && tryAcquire(count);
  }

  public void acquire() throws InterruptedException {
    acquire(1);
  }

  public void acquire(int count) throws InterruptedException {
    takeWithin(checked(count), Threads.FOREVER);
  }

  public void acquireUninterruptibly() {
    acquireUninterruptibly(1);
  }

  public void acquireUninterruptibly(int count) {
    checked(count);
    Threads.await(() -> permits >= count);
    permits -= count;
  }

  public boolean tryAcquire() {
    return tryAcquire(1);
  }

  public boolean tryAcquire(int count) {
    if (permits < checked(count)) {
      return false;
    }
    permits -= count;
    return true;
  }

  public boolean tryAcquire(long limit, TimeUnit unit) throws InterruptedException {
    return tryAcquire(1, limit, unit);
  }

  public boolean tryAcquire(int count, long limit, TimeUnit unit) throws InterruptedException {
    return takeWithin(checked(count), unit.toLimit(limit));
  }

  public void release() {
    release(1);
  }

  public void release(int count) {
    permits += checked(count);
  }

  public int availablePermits() {
    return permits;
  }

  public int drainPermits() {
    int all = permits;
    permits = 0;
    return all;
  }
}
