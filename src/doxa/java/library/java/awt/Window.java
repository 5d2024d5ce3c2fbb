package java.awt;

import doxa.window.Chain;
import doxa.window.Control;
import doxa.window.EventThread;
import doxa.window.Gesture;
import doxa.window.Inputs;
import doxa.window.Relevance;
import java.awt.event.WindowEvent;
import java.awt.event.WindowListener;

/** A person never closes it, since that ends most programs. */
public class Window extends Container {
  /** Its controls, while it is hidden. */
  private Chain<Control> withdrawn;

  private Chain<WindowListener> listeners;
  private boolean wasOpened;

  public Window(Object owner) {
    isHidden = true;
  }

  public void setVisible(boolean isVisible) {
    if (!isVisible && !isHidden) {
      withdrawn = Inputs.withdraw(this);
    }
    isHidden = !isVisible;
    if (isVisible) {
      restoreControls();
    }
    for (Chain<WindowListener> each = listeners; each != null; each = each.next) {
      WindowListener listener = each.listener;
      if (isVisible && !wasOpened && Relevance.acts(listener, "windowOpened")) {
        EventThread.post(() -> listener.windowOpened(event(WindowEvent.WINDOW_OPENED)));
      }
    }
    wasOpened |= isVisible;
  }

  /** Also when one of them moves to another window. */
  final void restoreControls() {
    for (; withdrawn != null; withdrawn = withdrawn.next) {
      Inputs.restore(withdrawn.listener);
    }
  }

  public void dispose() {
    if (!isHidden) {
      withdrawn = Inputs.withdraw(this);
    }
    isHidden = true;
    for (Chain<WindowListener> each = listeners; each != null; each = each.next) {
      WindowListener listener = each.listener;
      if (wasOpened && Relevance.acts(listener, "windowClosed")) {
        EventThread.post(() -> listener.windowClosed(event(WindowEvent.WINDOW_CLOSED)));
      }
    }
  }

  private WindowEvent event(int id) {
    return new WindowEvent(this, id);
  }

  public void addWindowListener(WindowListener listener) {
    listeners = Chain.after(listeners, listener);
    Gesture.add(
        Relevance.acts(listener, "windowActivated"),
        this,
        "turns to the window",
        () -> listener.windowActivated(event(WindowEvent.WINDOW_ACTIVATED)));
    Gesture.add(
        Relevance.acts(listener, "windowDeactivated"),
        this,
        "turns to another window",
        () -> listener.windowDeactivated(event(WindowEvent.WINDOW_DEACTIVATED)));
    Gesture.add(
        Relevance.acts(listener, "windowIconified"),
        this,
        "minimises the window",
        () -> listener.windowIconified(event(WindowEvent.WINDOW_ICONIFIED)));
    Gesture.add(
        Relevance.acts(listener, "windowDeiconified"),
        this,
        "restores the window",
        () -> listener.windowDeiconified(event(WindowEvent.WINDOW_DEICONIFIED)));
  }

  public native void pack();

  public native void toFront();
}
