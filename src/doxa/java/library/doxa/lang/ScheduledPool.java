package doxa.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/**
 * A task that is not yet due is a thread that sleeps. When it wakes it becomes one of the pool's,
 * or joins the queue. A task that is late makes those after it late too.
 */
public class ScheduledPool extends Pool implements ScheduledExecutorService {
  public ScheduledPool(int size) {
    super(size == 0 ? 1 : size);
  }

  private final class Job<V> extends FutureTask<V> implements ScheduledFuture<V> {
    private final String key;
    /** In milliseconds, from start to start; if negative, from end to start; 0 for no repeats. */
    private final long period;
    private Thread alarm;
    private boolean isUnderWay;

    Job(Object named, Callable<V> task, long period) {
      super(task);
      this.key = named.getClass().getName();
      this.period = period;
    }

    Job<V> dueIn(long delay) {
      alarm = new Alarm(this);
      alarm.startAs$(key);
      Threads.delay(alarm, delay);
      return this;
    }

    void wake() {
      Threads.await(() -> !isUnderWay);
      alarm = null;
      isUnderWay = true;
      if (adopt()) {
        run();
      } else {
        admit(key, this);
      }
    }

    public void run() {
      if (period == 0) {
        super.run();
        return;
      }
      // Only if time is modelled does it matter from when the period counts.
      boolean countsFromStart = period > 0 && Threads.isTimed();
      if (countsFromStart && !isDone()) {
        dueIn(period);
      }
      boolean goesOn = !isShutdown() && runAndReset() && !isShutdown();
      isUnderWay = false;
      if (!goesOn) {
        cancel(false);
      } else if (!countsFromStart) {
        dueIn(Math.abs(period));
      }
    }

    protected void done() {
      if (alarm != null) {
        Threads.discard(alarm);
        alarm = null;
      }
    }

    ScheduledPool pool() {
      return ScheduledPool.this;
    }
  }

  private static final class Alarm extends Thread {
    final Job<?> job;

    Alarm(Job<?> job) {
      this.job = job;
    }

    public void run() {
      job.wake();
    }
  }

  private List<Job<?>> pending() {
    List<Job<?>> jobs = new ArrayList<Job<?>>();
    for (Strand each = Threads.first(); each != null; each = each.next) {
      if (each.thread instanceof Alarm alarm && alarm.job.pool() == this
          && alarm.job.alarm == alarm) {
        jobs.add(alarm.job);
      }
    }
    return jobs;
  }

  /** For java.util.Timer too. {@code named} gives the key of its threads. */
  public final <V> ScheduledFuture<V> plan(
      Object named, Callable<V> task, long delay, long period) {
    checkOpen();
    return new Job<V>(named, task, period).dueIn(delay);
  }

  private ScheduledFuture<?> planRuns(Runnable task, long delay, long period) {
    return plan(task, Executors.callable(task), delay, period);
  }

  private static long positive(long period, TimeUnit unit) {
    if (period <= 0) {
      throw new IllegalArgumentException();
    }
    return unit.toLimit(period);
  }

  public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
    return planRuns(task, unit.toLimit(delay), 0);
  }

  public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
    return plan(task, task, unit.toLimit(delay), 0);
  }

  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable task, long delay, long period, TimeUnit unit) {
    return planRuns(task, unit.toLimit(delay), positive(period, unit));
  }

  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long delay, long pause, TimeUnit unit) {
    return planRuns(task, unit.toLimit(delay), -positive(pause, unit));
  }

  /** Unlike a plain pool, this one keeps what a task throws to itself. */
  public void execute(Runnable task) {
    execute(task.getClass().getName(), new FutureTask<Object>(task, null));
  }

  public void shutdown() {
    super.shutdown();
    for (Job<?> job : pending()) {
      if (job.period != 0) {
        job.cancel(false);
      }
    }
  }

  public List<Runnable> dropAll() {
    List<Runnable> left = new ArrayList<Runnable>();
    for (Job<?> job : pending()) {
      job.done();
      left.add(job);
    }
    left.addAll(super.dropAll());
    return left;
  }

  public boolean isTerminated() {
    return super.isTerminated() && pending().isEmpty();
  }
}
