package java.util.concurrent;

import doxa.lang.Threads;
import java.util.Objects;

public class FutureTask<V> implements Runnable, Future<V> {
  /** Null once it is done. */
  private Callable<V> task;
  private Thread runner;
  private V result;
  private Throwable failure;
  private boolean isCancelled;

  public FutureTask(Callable<V> task) {
    this.task = Objects.requireNonNull(task);
  }

  public FutureTask(Runnable task, V result) {
    this(Executors.callable(task, result));
  }

  public void run() {
    attempt(true);
  }

  /** False if it is not to be run again. */
  protected boolean runAndReset() {
    attempt(false);
    return task != null;
  }

  private void attempt(boolean isLast) {
    if (task == null || runner != null) {
      return;
    }
    runner = Thread.currentThread();
    try {
      V value = task.call();
      if (isLast) {
        end(value, null);
      }
    } catch (Throwable thrown) {
      end(null, thrown);
    }
    runner = null;
  }

  private void end(V value, Throwable thrown) {
    if (task != null) {
      task = null;
      result = value;
      failure = thrown;
      done();
    }
  }

  protected void done() {}

  public boolean cancel(boolean mayInterrupt) {
    if (task == null) {
      return false;
    }
    isCancelled = true;
    if (mayInterrupt && runner != null) {
      runner.interrupt();
    }
    end(null, null);
    return true;
  }

  public boolean isCancelled() {
    return isCancelled;
  }

  public boolean isDone() {
    return task == null;
  }

  public V get() throws InterruptedException, ExecutionException {
    if (task != null) {
      Threads.block(() -> task == null, Threads.FOREVER);
    }
    if (isCancelled) {
      throw new CancellationException();
    }
    if (failure != null) {
      throw new ExecutionException(failure);
    }
    return result;
  }

  public V get(long limit, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (task != null && !Threads.block(() -> task == null, unit.toLimit(limit))) {
      throw new TimeoutException();
    }
    return get();
  }
}
