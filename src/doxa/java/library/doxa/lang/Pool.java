package doxa.lang;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** Each task that is under way is a thread of its own, so an idle pool has no threads. */
public class Pool implements ExecutorService {
  private final int size;
  private int running;
  private Waiting queue;
  private boolean isShutdown;

  private static final class Waiting {
    final String key;
    final Runnable task;
    Waiting next;

    Waiting(String key, Runnable task) {
      this.key = key;
      this.task = task;
    }
  }

  public Pool(int size) {
    if (size <= 0) {
      throw new IllegalArgumentException();
    }
    this.size = size;
  }

  public void execute(Runnable task) {
    execute(task.getClass().getName(), task);
  }

  /** The key is as for {@link Threads#spawn}. */
  public final void execute(String key, Runnable task) {
    checkOpen();
    admit(key, Objects.requireNonNull(task));
  }

  final void checkOpen() {
    if (isShutdown()) {
      throw new RejectedExecutionException(Model.opaque("a task for a pool that is shut down"));
    }
  }

  /** Makes the running thread one of its own, if it has room. */
  final boolean adopt() {
    if (running == size) {
      return false;
    }
    running++;
    Threads.current().pool = this;
    return true;
  }

  final void admit(String key, Runnable task) {
    Threads.switchSoon();
    if (running < size) {
      running++;
      Threads.strandOf(Threads.spawn(key, task)).pool = this;
    } else if (queue == null) {
      queue = new Waiting(key, task);
    } else {
      Waiting last = queue;
      while (last.next != null) {
        last = last.next;
      }
      last.next = new Waiting(key, task);
    }
  }

  @Untraced
  final void taskEnded() {
    running--;
    Waiting next = queue;
    if (next != null) {
      queue = next.next;
      admit(next.key, next.task);
    }
  }

  /** One of its threads is dropped, and nothing is to take its place. */
  final void abandon() {
    running--;
    queue = null;
  }

  public <T> Future<T> submit(Callable<T> task) {
    FutureTask<T> future = new FutureTask<T>(task);
    execute(task.getClass().getName(), future);
    return future;
  }

  public <T> Future<T> submit(Runnable task, T result) {
    FutureTask<T> future = new FutureTask<T>(task, result);
    execute(task.getClass().getName(), future);
    return future;
  }

  public Future<?> submit(Runnable task) {
    return submit(task, (Object) null);
  }

  public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
      throws InterruptedException {
    List<Future<T>> futures = new ArrayList<Future<T>>();
    for (Callable<T> task : tasks) {
      futures.add(submit(task));
    }
    for (Future<T> future : futures) {
      Threads.block(() -> future.isDone(), Threads.FOREVER);
    }
    return futures;
  }

  public void shutdown() {
    isShutdown = true;
  }

  /** Shuts it down, and gives the tasks that now will not begin. */
  public List<Runnable> dropAll() {
    shutdown();
    Threads.switchSoon();
    List<Runnable> left = new ArrayList<Runnable>();
    for (; queue != null; queue = queue.next) {
      left.add(queue.task);
    }
    return left;
  }

  public List<Runnable> shutdownNow() {
    List<Runnable> left = dropAll();
    for (Strand each = Threads.first(); each != null; each = each.next) {
      if (each.pool == this) {
        each.thread.interrupt();
      }
    }
    return left;
  }

  public boolean isShutdown() {
    return isShutdown;
  }

  public boolean isTerminated() {
    Coroutine.probe(this);
    return isShutdown() && running == 0;
  }

  public boolean awaitTermination(long limit, TimeUnit unit) throws InterruptedException {
    return Threads.block(() -> isTerminated(), unit.toLimit(limit));
  }
}
