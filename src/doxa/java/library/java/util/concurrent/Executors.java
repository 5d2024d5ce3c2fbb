package java.util.concurrent;

import doxa.lang.Model;
import doxa.lang.Pool;
import doxa.lang.ScheduledPool;
import java.util.Objects;

public class Executors {
  private Executors() {}

  public static ExecutorService newFixedThreadPool(int threads) {
    return new Pool(threads);
  }

  public static ExecutorService newFixedThreadPool(int threads, ThreadFactory maker) {
    requirePlain(maker);
    return newFixedThreadPool(threads);
  }

  public static ExecutorService newSingleThreadExecutor() {
    return new Pool(1);
  }

  public static ExecutorService newSingleThreadExecutor(ThreadFactory maker) {
    requirePlain(maker);
    return newSingleThreadExecutor();
  }

  public static ExecutorService newCachedThreadPool() {
    return new Pool(Integer.MAX_VALUE);
  }

  public static ExecutorService newCachedThreadPool(ThreadFactory maker) {
    requirePlain(maker);
    return newCachedThreadPool();
  }

  public static ExecutorService newVirtualThreadPerTaskExecutor() {
    return newCachedThreadPool();
  }

  public static ScheduledExecutorService newScheduledThreadPool(int threads) {
    return new ScheduledPool(threads);
  }

  public static ScheduledExecutorService newScheduledThreadPool(int threads, ThreadFactory maker) {
    requirePlain(maker);
    return newScheduledThreadPool(threads);
  }

  public static ScheduledExecutorService newSingleThreadScheduledExecutor() {
    return new ScheduledPool(1);
  }

  public static ScheduledExecutorService newSingleThreadScheduledExecutor(ThreadFactory maker) {
    requirePlain(maker);
    return newSingleThreadScheduledExecutor();
  }

  /** A factory is asked once, and may only give a thread its name, priority and the like. */
  private static void requirePlain(ThreadFactory maker) {
    Runnable task = () -> {};
    if (!maker.newThread(task).runsOnly$(task)) {
      throw Model.unsupported("a ThreadFactory that changes what its threads do");
    }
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
