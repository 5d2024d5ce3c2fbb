package doxa.window;

import java.awt.Component;

/** A way in which a person can act on the program. */
public abstract class Control {
  /** Of one control. More are unsupported. */
  protected static final int MOST_EVENTS = 1 << 20;

  /** Null if it belongs to no component. */
  final Component part;

  protected Control(Component part) {
    this.part = part;
  }

  boolean isWithinReach() {
    return part == null || part.isUsable$();
  }

  /** How many things can be done to it that may matter. */
  protected abstract int events();

  /** Does one of them, on the event thread. */
  protected abstract void deliver(int event);
}
