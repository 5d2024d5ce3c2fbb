package javax.swing;

import doxa.lang.Threads;
import doxa.window.EventThread;
import java.util.concurrent.ExecutionException;

public abstract class SwingWorker<T, V> implements Runnable {
  private boolean isStarted;
  private boolean isDone;
  private T result;
  private Throwable failure;

  public SwingWorker() {}

  protected abstract T doInBackground() throws Exception;

  protected void done() {}

  public final void execute() {
    if (!isStarted) {
      isStarted = true;
      Threads.spawn("SwingWorker", this);
    }
  }

  public final void run() {
    try {
      result = doInBackground();
    } catch (Throwable thrown) {
      failure = thrown;
    }
    isDone = true;
    EventThread.post(this::done);
  }

  public final boolean isDone() {
    return isDone;
  }

  public final T get() throws InterruptedException, ExecutionException {
    Threads.block(() -> isDone, Threads.FOREVER);
    if (failure != null) {
      throw new ExecutionException(failure);
    }
    return result;
  }
}
