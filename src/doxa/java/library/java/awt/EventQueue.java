package java.awt;

import doxa.window.EventThread;

public class EventQueue {
  public static void invokeLater(Runnable work) {
    EventThread.post(work);
  }

  public static void invokeAndWait(Runnable work) {
    EventThread.postAndWait(work);
  }

  public static boolean isDispatchThread() {
    return EventThread.isCurrent();
  }
}
