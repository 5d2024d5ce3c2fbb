package java.util.concurrent;

import doxa.lang.Pool;
import doxa.lang.ScheduledPool;
import java.util.Objects;

public class Executors {
  private Executors() {}

  public static ExecutorService newFixedThreadPool(int threads) {
    return new Pool(threads);
  }

  public static ExecutorService newSingleThreadExecutor() {
    return new Pool(1);
  }

  public static ExecutorService newCachedThreadPool() {
    return new Pool(Integer.MAX_VALUE);
  }

  public static ExecutorService newVirtualThreadPerTaskExecutor() {
    return newCachedThreadPool();
  }

  public static ScheduledExecutorService newScheduledThreadPool(int threads) {
    return new ScheduledPool(threads);
  }

  public static ScheduledExecutorService newSingleThreadScheduledExecutor() {
    return new ScheduledPool(1);
  }

  public static Callable<Object> callable(Runnable task) {
    return callable(task, null);
  }

  public static <T> Callable<T> callable(Runnable task, T result) {
    Objects.requireNonNull(task);
    return () -> {
      task.run();
      return result;
    };
  }
}
