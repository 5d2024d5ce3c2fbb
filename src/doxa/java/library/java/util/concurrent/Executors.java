package java.util.concurrent;

import doxa.lang.Pool;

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
}
