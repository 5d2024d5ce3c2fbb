package java.lang;

import doxa.lang.Model;

/** Time is not modelled, and there is no second thread. */
public final class Thread {
  private Thread() {
    throw Model.unsupported("a thread");
  }

  public static void sleep(long milliseconds) throws InterruptedException {
    if (milliseconds < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
  }

  public static void yield() {}
}
