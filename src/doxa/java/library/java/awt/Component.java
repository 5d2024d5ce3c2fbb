package java.awt;

import doxa.lang.Model;
import doxa.window.Chain;
import doxa.window.Gesture;
import doxa.window.Inert;
import doxa.window.Inputs;
import doxa.window.Keyboard;
import doxa.window.Lacking;
import doxa.window.Mouse;
import doxa.window.Relevance;
import java.awt.event.ComponentEvent;
import java.awt.event.ComponentListener;
import java.awt.event.FocusEvent;
import java.awt.event.FocusListener;
import java.awt.event.KeyListener;
import java.awt.event.MouseListener;
import java.awt.event.MouseMotionListener;
import java.awt.event.MouseWheelEvent;
import java.awt.event.MouseWheelListener;
import java.io.Serializable;

/**
 * It has only what decides whether a person can use it. One that is in no container may be in one
 * that has no model, so it counts as shown.
 */
@Inert
public abstract class Component implements Serializable {
  Container parent;
  boolean isHidden;
  private boolean isDisabled;
  private String name;
  private Mouse mouse;
  private Keyboard keyboard;

  protected Component() {}

  public final Component top$() {
    return parent == null ? this : parent.top$();
  }

  /** A Swing container that is disabled leaves its children as they are. */
  public final boolean isUsable$() {
    return !isDisabled && isShown$();
  }

  public final boolean isShown$() {
    return !isHidden && (parent == null || parent.isShown$());
  }

  /** A grid has cells that the mouse can be over. */
  public int columns$() {
    return 0;
  }

  public int rows$() {
    return 0;
  }

  public int middleOfColumn$(int column) {
    return 0;
  }

  public int middleOfRow$(int row) {
    return 0;
  }

  public void setVisible(boolean isVisible) {
    isHidden = !isVisible;
  }

  public boolean isVisible() {
    return !isHidden;
  }

  public void show() {
    setVisible(true);
  }

  public void hide() {
    setVisible(false);
  }

  public void setEnabled(boolean isEnabled) {
    isDisabled = !isEnabled;
  }

  public boolean isEnabled() {
    return !isDisabled;
  }

  public void enable() {
    setEnabled(true);
  }

  public void disable() {
    setEnabled(false);
  }

  public void setName(String name) {
    this.name = name;
  }

  public String getName() {
    return name != null ? name : Lacking.text("the name that AWT gives a component");
  }

  private Mouse mouse() {
    if (mouse == null) {
      mouse = new Mouse(this);
      Inputs.add(mouse);
    }
    return mouse;
  }

  public void addMouseListener(MouseListener listener) {
    mouse().listeners = Chain.after(mouse().listeners, listener);
  }

  public void removeMouseListener(MouseListener listener) {
    mouse().listeners = Chain.without(mouse().listeners, listener);
  }

  public void addMouseMotionListener(MouseMotionListener listener) {
    mouse().followers = Chain.after(mouse().followers, listener);
  }

  public void removeMouseMotionListener(MouseMotionListener listener) {
    mouse().followers = Chain.without(mouse().followers, listener);
  }

  public void addMouseWheelListener(MouseWheelListener listener) {
    Gesture.add(
        Relevance.acts(listener, "mouseWheelMoved"),
        this,
        "turns the mouse wheel",
        () -> listener.mouseWheelMoved(MouseWheelEvent.of$(this)));
  }

  public void addKeyListener(KeyListener listener) {
    if (keyboard == null) {
      keyboard = new Keyboard(this);
      Inputs.add(keyboard);
    }
    keyboard.listeners = Chain.after(keyboard.listeners, listener);
  }

  public void removeKeyListener(KeyListener listener) {
    if (keyboard != null) {
      keyboard.listeners = Chain.without(keyboard.listeners, listener);
    }
  }

  public void addFocusListener(FocusListener listener) {
    Gesture.add(
        Relevance.acts(listener, "focusGained"),
        this,
        "enters a part of the window",
        () -> listener.focusGained(new FocusEvent(this, FocusEvent.FOCUS_GAINED)));
    Gesture.add(
        Relevance.acts(listener, "focusLost"),
        this,
        "leaves a part of the window",
        () -> listener.focusLost(new FocusEvent(this, FocusEvent.FOCUS_LOST)));
  }

  public void addComponentListener(ComponentListener listener) {
    ComponentEvent event = new ComponentEvent(this, ComponentEvent.COMPONENT_RESIZED);
    Gesture.add(
        Relevance.acts(listener, "componentResized"),
        this,
        "resizes the window",
        () -> listener.componentResized(event));
    Gesture.add(
        Relevance.acts(listener, "componentMoved")
            || Relevance.acts(listener, "componentShown")
            || Relevance.acts(listener, "componentHidden"),
        null,
        "moves, shows or hides a window",
        () -> unsupported(listener, event));
  }

  /** The calls are there so that the linker can tell whether they act. */
  private static void unsupported(ComponentListener listener, ComponentEvent event) {
    Model.unsupported("a listener to the moving, showing or hiding of a window");
    listener.componentMoved(event);
    listener.componentShown(event);
    listener.componentHidden(event);
  }

  public void dispatchEvent(AWTEvent event) {
    throw Model.unsupported("Component.dispatchEvent");
  }

  public void repaint() {}

  public void repaint(long delay) {}

  public void repaint(Rectangle area) {}

  public void repaint(int x, int y, int width, int height) {}

  public void repaint(long delay, int x, int y, int width, int height) {}

  public void paint(Graphics graphics) {}

  public void update(Graphics graphics) {}

  public String toString() {
    return Lacking.text("the text of a component");
  }

  // What follows gives the common members their types, and lets an inner class find them.

  public native int getX();

  public native int getY();

  public native int getWidth();

  public native int getHeight();

  public native Dimension getSize();

  public native Dimension getPreferredSize();

  public native Point getLocation();

  public native Rectangle getBounds();

  public native Insets getInsets();

  public native Color getBackground();

  public native Color getForeground();

  public native Font getFont();

  public native FontMetrics getFontMetrics();

  public native Graphics getGraphics();

  public native Container getParent();

  public native Toolkit getToolkit();

  public native Image createImage();

  public native boolean isShowing();

  public native boolean isDisplayable();

  public native boolean requestFocusInWindow();

  public native void requestFocus();

  public native void validate();

  public native void invalidate();

  public native void revalidate();
}
