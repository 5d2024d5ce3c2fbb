package doxa.window;

import java.util.Arrays;

/** What a person can do to the program's windows. The host lets any of it happen at any time. */
public final class Inputs {
  private static Source[] sources;

  private Inputs() {}

  /** A part of a window that has listeners. */
  public interface Source {
    /** How many things can be done to it now. */
    int events();

    /** Does one of them, on the event thread. */
    void deliver(int event);
  }

  /** Every source comes through here, so a program that cannot reach this has no inputs. */
  public static void add(Source source) {
    int size = sources == null ? 0 : sources.length;
    for (int i = 0; i < size; i++) {
      if (sources[i] == source) {
        return;
      }
    }
    sources = size == 0 ? new Source[1] : Arrays.copyOf(sources, size + 1);
    sources[size] = source;
  }

  /** The events that can happen now. There are none while the event thread is at work. */
  public static int count() {
    int count = 0;
    for (int i = 0; sources != null && !EventThread.isBusy() && i < sources.length; i++) {
      count += sources[i].events();
    }
    return count;
  }

  /** Starts the listeners of an event, which is below {@link #count}. */
  public static void fire(int event) {
    int index = 0;
    int rest = event;
    while (rest >= sources[index].events()) {
      rest -= sources[index++].events();
    }
    Source source = sources[index];
    int own = rest;
    EventThread.post(() -> source.deliver(own));
  }
}
