package doxa.window;

import doxa.lang.Model;
import doxa.lang.Monitors;
import doxa.lang.Threads;
import doxa.lang.Untraced;

/**
 * AWT's one thread for events. Each event gets a thread of the model, and they take turns, so that
 * nothing is left in the state when there is no work.
 */
@Untraced
public final class EventThread {
  private static final String NAME = "AWT-EventQueue-0";

  private static Chain<Runnable> queue;
  private static Thread running;

  private EventThread() {}

  static boolean isBusy() {
    return running != null;
  }

  public static boolean isCurrent() {
    return running == Thread.currentThread();
  }

  /** It overtakes the queue, since the person may have acted before that was filled. */
  static void begin(Control control, int event) {
    running = Threads.spawn(NAME, new Delivery(control, event));
  }

  private static final class Delivery implements Runnable {
    private final Control control;
    private final int event;

    Delivery(Control control, int event) {
      this.control = control;
      this.event = event;
    }

    public void run() {
      try {
        control.deliver(event);
      } finally {
        running = null;
      }
    }
  }

  /** Work that only changes a window is not done. */
  public static void post(Runnable work) {
    if (Relevance.acts(work, "run")) {
      if (queue == null) {
        Threads.spawn(NAME, EventThread::dispatch);
      }
      queue = Chain.after(queue, work);
    }
  }

  public static void postAndWait(Runnable work) {
    if (isCurrent()) {
      throw new Error("Cannot call invokeAndWait from the event dispatcher thread");
    }
    if (running == null && queue == null && !Monitors.holdsAny()) {
      // No other thread is needed then, which matters while the system starts.
      running = Thread.currentThread();
      complete(work);
      running = null;
    } else if (Relevance.acts(work, "run")) {
      boolean[] isDone = {false};
      post(() -> isDone[0] = complete(work));
      Threads.await(() -> isDone[0]);
    }
  }

  private static boolean complete(Runnable work) {
    try {
      work.run();
    } catch (Throwable thrown) {
      throw Model.unsupported("an exception in invokeAndWait");
    }
    return true;
  }

  private static void dispatch() {
    Threads.await(() -> running == null);
    running = Thread.currentThread();
    try {
      queue.listener.run();
    } finally {
      running = null;
      queue = queue.next;
      if (queue != null) {
        Threads.spawn(NAME, EventThread::dispatch);
      }
    }
  }
}
