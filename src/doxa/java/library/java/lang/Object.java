package java.lang;

import doxa.lang.Hashing;
import doxa.lang.Monitors;

public class Object {
  public Object() {}

  public final native Class<?> getClass();

  protected native Object clone() throws CloneNotSupportedException;

  public boolean equals(Object other) {
    return this == other;
  }

  public int hashCode() {
    return Hashing.identity(this);
  }

  public String toString() {
    return getClass().getName() + "@" + Integer.toHexString(hashCode());
  }

  public final void wait() throws InterruptedException {
    wait(0);
  }

  public final void wait(long milliseconds) throws InterruptedException {
    Monitors.waitOn(this, milliseconds);
  }

  public final void wait(long milliseconds, int nanoseconds) throws InterruptedException {
    wait(nanoseconds > 0 && milliseconds >= 0 ? milliseconds + 1 : milliseconds);
  }

  public final void notify() {
    Monitors.wake(this, false);
  }

  public final void notifyAll() {
    Monitors.wake(this, true);
  }
}
