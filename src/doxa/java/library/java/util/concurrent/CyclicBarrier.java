package java.util.concurrent;

import doxa.lang.Model;
import doxa.lang.Threads;

/** To break it, by an interrupt or by an action that throws, is unsupported. */
public class CyclicBarrier {
  private final int parties;
  private final Runnable action;
  private int waiting;
  /** Stands for the present round, in the place of a count of them. */
  private Object round = new Object();

  public CyclicBarrier(int parties) {
    this(parties, null);
  }

  public CyclicBarrier(int parties, Runnable action) {
    if (parties <= 0) {
      throw new IllegalArgumentException();
    }
    this.parties = parties;
    this.action = action;
  }

  public int getParties() {
    return parties;
  }

  public int getNumberWaiting() {
    return waiting;
  }

  public int await() throws InterruptedException, BrokenBarrierException {
    Threads.await(() -> waiting < parties);
    int index = parties - ++waiting;
    Object own = round;
    try {
      if (index > 0) {
        Threads.block(() -> round != own, Threads.FOREVER);
        return index;
      }
      if (action != null) {
        action.run();
      }
    } catch (Throwable thrown) {
      throw Model.unsupported("a broken CyclicBarrier");
    }
    waiting = 0;
    round = new Object();
    return 0;
  }
}
