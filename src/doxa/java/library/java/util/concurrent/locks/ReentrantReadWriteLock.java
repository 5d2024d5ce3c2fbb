package java.util.concurrent.locks;

import doxa.lang.Model;
import doxa.lang.Threads;
import java.io.Serializable;
import java.util.concurrent.TimeUnit;

/** A writer that waits holds no reader back. */
public class ReentrantReadWriteLock implements ReadWriteLock, Serializable {
  private final ReadLock reading = new ReadLock();
  private final WriteLock writing = new WriteLock();
  private int reads;
  private int writes;
  private Thread writer;

  public ReentrantReadWriteLock() {}

  public ReentrantReadWriteLock(boolean isFair) {}

  public ReadLock readLock() {
    return reading;
  }

  public WriteLock writeLock() {
    return writing;
  }

  public boolean isWriteLocked() {
    return writer != null;
  }

  public int getReadLockCount() {
    return reads;
  }

  private abstract static class Side implements Lock {
    abstract boolean isOpenTo(Thread thread);

    abstract void take(Thread thread);

    public void lock() {
      Thread self = Thread.currentThread();
      Threads.await(() -> isOpenTo(self));
      take(self);
    }

    public void lockInterruptibly() throws InterruptedException {
      takeWithin(Threads.FOREVER);
    }

    public boolean tryLock() {
      if (!isOpenTo(Thread.currentThread())) {
        return false;
      }
      take(Thread.currentThread());
      return true;
    }

    public boolean tryLock(long limit, TimeUnit unit) throws InterruptedException {
      return takeWithin(unit.toLimit(limit));
    }

    private boolean takeWithin(long limit) throws InterruptedException {
      Thread self = Thread.currentThread();
      return Threads.block(() -> isOpenTo(self), limit) && tryLock();
    }

    public Condition newCondition() {
      throw Model.unsupported("a condition of a ReadWriteLock");
    }
  }

  public class ReadLock extends Side {
    boolean isOpenTo(Thread thread) {
      return writer == null || writer == thread;
    }

    void take(Thread thread) {
      reads++;
    }

    public void unlock() {
      if (reads == 0) {
        throw new IllegalMonitorStateException();
      }
      reads--;
    }
  }

  public class WriteLock extends Side {
    boolean isOpenTo(Thread thread) {
      return writer == thread || writer == null && reads == 0;
    }

    void take(Thread thread) {
      writer = thread;
      writes++;
    }

    public void unlock() {
      if (writer != Thread.currentThread()) {
        throw new IllegalMonitorStateException();
      }
      writer = --writes == 0 ? null : writer;
    }
  }
}
