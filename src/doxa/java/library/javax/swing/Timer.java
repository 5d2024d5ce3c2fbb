package javax.swing;

import doxa.lang.Threads;
import doxa.lang.Untraced;
import doxa.window.Chain;
import doxa.window.EventThread;
import doxa.window.Listeners;
import java.awt.event.ActionListener;

/** Ticks that the event thread has not come to count as one. A timer that only draws never runs. */
@Untraced
public class Timer {
  private int delay;
  private int initialDelay;
  private boolean isOnce;
  private boolean isRunning;
  private boolean isDue;
  private boolean isQueued;
  private String command;
  private Thread ticker;
  private Chain<ActionListener> listeners;

  public Timer(int delay, ActionListener listener) {
    this.delay = delay;
    initialDelay = delay;
    listeners = Chain.before(null, listener);
  }

  public void addActionListener(ActionListener listener) {
    listeners = Chain.before(listeners, listener);
    if (isRunning) {
      start();
    }
  }

  public void removeActionListener(ActionListener listener) {
    listeners = Chain.without(listeners, listener);
  }

  public void setDelay(int delay) {
    this.delay = delay;
  }

  public int getDelay() {
    return delay;
  }

  public void setInitialDelay(int delay) {
    initialDelay = delay;
  }

  public int getInitialDelay() {
    return initialDelay;
  }

  public void setRepeats(boolean repeats) {
    isOnce = !repeats;
  }

  public boolean isRepeats() {
    return !isOnce;
  }

  public void setActionCommand(String command) {
    this.command = command;
  }

  public boolean isRunning() {
    return isRunning;
  }

  public void start() {
    isRunning = true;
    if (ticker == null && (isOnce || Listeners.takeActions(listeners))) {
      ticker = Threads.spawn("TimerQueue", this::tick);
    }
  }

  public void stop() {
    if (ticker != null) {
      Threads.discard(ticker);
    }
    ticker = null;
    isRunning = false;
    isDue = false;
  }

  public void restart() {
    stop();
    start();
  }

  private void tick() {
    try {
      Thread.sleep(initialDelay);
      while (true) {
        isDue = true;
        if (!isQueued) {
          isQueued = true;
          EventThread.post(this::fire);
        }
        if (isOnce) {
          break;
        }
        Thread.sleep(delay);
      }
    } catch (InterruptedException impossible) {
      throw new Error(impossible);
    }
    ticker = null;
    isRunning = false;
  }

  private void fire() {
    try {
      if (isDue) {
        Listeners.tellAction(listeners, this, command);
      }
    } finally {
      isDue = false;
      isQueued = false;
    }
  }
}
