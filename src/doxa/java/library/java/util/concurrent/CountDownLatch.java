package java.util.concurrent;

import doxa.lang.Threads;

public class CountDownLatch {
  private int count;

  public CountDownLatch(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("count < 0");
    }
    this.count = count;
  }

  public void countDown() {
    if (count > 0) {
      count--;
    }
  }

  public long getCount() {
    return count;
  }

  public void await() throws InterruptedException {
    Threads.block(() -> count == 0, Threads.FOREVER);
  }

  public boolean await(long limit, TimeUnit unit) throws InterruptedException {
    return Threads.block(() -> count == 0, unit.toLimit(limit));
  }
}
