package doxa.window;

import doxa.lang.Model;
import doxa.lang.Untraced;
import java.awt.Component;

/** What a person can do to the program's windows. The host lets any of it happen at any time. */
@Untraced
public final class Inputs {
  private static Chain<Control> controls;

  private Inputs() {}

  /** Every control comes through here, so a program that cannot reach this has no inputs. */
  public static void add(Control control) {
    restore(control);
  }

  /** Whatever a person may do there ends the run, so that no verdict rests on its absence. */
  public static void addUnsupported(String what) {
    for (Chain<Control> each = controls; each != null; each = each.next) {
      if (each.listener instanceof Unsupported known && known.what.equals(what)) {
        return;
      }
    }
    add(new Unsupported(what));
  }

  private static final class Unsupported extends Control {
    final String what;

    Unsupported(String what) {
      super(null);
      this.what = what;
    }

    protected int events() {
      return 1;
    }

    protected void deliver(int event) {
      throw Model.unsupported(what);
    }
  }

  /** Takes out the controls of a window that is hidden, so that it can become garbage. */
  public static Chain<Control> withdraw(Component window) {
    Chain<Control> taken = null;
    for (Chain<Control> each = controls; each != null; each = each.next) {
      if (each.listener.part != null && each.listener.part.top$() == window) {
        taken = Chain.after(taken, each.listener);
        controls = Chain.without(controls, each.listener);
      }
    }
    return taken;
  }

  public static void restore(Control control) {
    for (Chain<Control> each = controls; each != null; each = each.next) {
      if (each.listener == control) {
        return;
      }
    }
    controls = Chain.after(controls, control);
  }

  private static int eventsOf(Control control) {
    return control.isWithinReach() ? control.events() : 0;
  }

  /** The events that can happen now. There are none while the event thread is at work. */
  public static int count() {
    int count = 0;
    for (Chain<Control> each = controls; each != null; each = each.next) {
      count += EventThread.isBusy() ? 0 : eventsOf(each.listener);
    }
    return count;
  }

  /** Starts the listeners of an event, which is below {@link #count}. */
  public static void fire(int event) {
    Chain<Control> each = controls;
    int rest = event;
    for (int own = eventsOf(each.listener); rest >= own; own = eventsOf(each.listener)) {
      rest -= own;
      each = each.next;
    }
    EventThread.begin(each.listener, rest);
  }
}
