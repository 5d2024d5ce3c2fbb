package doxa.window;

import doxa.lang.Model;
import java.awt.Component;

/** One thing that a person can do to a window again and again, such as to resize it. */
public final class Gesture extends Control {
  private final String story;
  private final Runnable listener;

  private Gesture(Component part, String story, Runnable listener) {
    super(part);
    this.story = story;
    this.listener = listener;
  }

  public static void add(boolean acts, Component part, String story, Runnable listener) {
    if (acts) {
      Inputs.add(new Gesture(part, story, listener));
    }
  }

  protected int events() {
    return 1;
  }

  protected void deliver(int event) {
    Model.note("a person " + story);
    listener.run();
  }
}
