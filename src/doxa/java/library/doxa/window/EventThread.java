package doxa.window;

import doxa.lang.Threads;

/** AWT's one thread for events. It exists only while it has work, so that it adds no states. */
public final class EventThread {
  private static Task first;

  private EventThread() {}

  private static final class Task {
    final Runnable work;
    Task next;

    Task(Runnable work) {
      this.work = work;
    }
  }

  static boolean isBusy() {
    return first != null;
  }

  public static void post(Runnable work) {
    if (first == null) {
      first = new Task(work);
      Threads.spawn("AWT-EventQueue-0", EventThread::dispatch);
      return;
    }
    Task last = first;
    while (last.next != null) {
      last = last.next;
    }
    last.next = new Task(work);
  }

  private static void dispatch() {
    try {
      first.work.run();
    } finally {
      first = first.next;
      if (first != null) {
        Threads.spawn("AWT-EventQueue-0", EventThread::dispatch);
      }
    }
  }
}
