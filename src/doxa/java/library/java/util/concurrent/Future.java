package java.util.concurrent;

public interface Future<V> {
  boolean cancel(boolean mayInterrupt);

  boolean isCancelled();

  boolean isDone();

  V get() throws InterruptedException, ExecutionException;

  V get(long limit, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException;
}
