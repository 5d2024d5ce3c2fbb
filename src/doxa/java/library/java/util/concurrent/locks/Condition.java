package java.util.concurrent.locks;

import java.util.concurrent.TimeUnit;

public interface Condition {
  void await() throws InterruptedException;

  boolean await(long limit, TimeUnit unit) throws InterruptedException;

  void awaitUninterruptibly();

  void signal();

  void signalAll();
}
