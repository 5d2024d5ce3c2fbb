package doxa.window;

import doxa.lang.Model;
import java.awt.Component;
import java.awt.event.MouseEvent;
import java.awt.event.MouseListener;
import java.awt.event.MouseMotionListener;

/**
 * The mouse over one component. Where the component is a grid, it can be over the middle of any
 * cell; elsewhere its place is not known.
 */
public final class Mouse extends Control {
  private static final int CLICK = 0;
  private static final int PRESS = 1;
  private static final int DRAG = 2;
  private static final int RELEASE = 3;
  private static final int MOVE = 4;
  private static final int ENTER = 5;
  private static final int LEAVE = 6;

  public Chain<MouseListener> listeners;
  public Chain<MouseMotionListener> followers;
  /** The button that is held down, if a listener can tell. */
  private int held;
  private boolean isInside;

  public Mouse(Component part) {
    super(part);
  }

  /** Swing tells even a disabled component of the mouse. */
  boolean isWithinReach() {
    return part.isShown$();
  }

  /** A bit for each thing that a person can do now to some effect. */
  private int gestures() {
    boolean presses = false;
    boolean releases = false;
    boolean clicks = false;
    boolean crosses = false;
    for (Chain<MouseListener> each = listeners; each != null; each = each.next) {
      presses |= Relevance.acts(each.listener, "mousePressed");
      releases |= Relevance.acts(each.listener, "mouseReleased");
      clicks |= Relevance.acts(each.listener, "mouseClicked");
      crosses |= Relevance.acts(each.listener, "mouseEntered");
      crosses |= Relevance.acts(each.listener, "mouseExited");
    }
    boolean drags = false;
    boolean moves = false;
    for (Chain<MouseMotionListener> each = followers; each != null; each = each.next) {
      drags |= Relevance.acts(each.listener, "mouseDragged");
      moves |= Relevance.acts(each.listener, "mouseMoved");
    }
    int crossing = crosses ? 1 << (isInside ? LEAVE : ENTER) : 0;
    if (held != 0) {
      return crossing | 1 << RELEASE | (clicks ? 1 << CLICK : 0) | (drags ? 1 << DRAG : 0);
    }
    if (crosses && !isInside) {
      return crossing;
    }
    boolean holds = drags || presses && (releases || clicks) || releases && clicks;
    return crossing
        | (holds ? 1 << PRESS : presses || releases || clicks ? 1 << CLICK : 0)
        | (moves ? 1 << MOVE : 0);
  }

  private int places() {
    return MouseEvent.needsPlace$() ? Math.max(1, part.columns$() * part.rows$()) : 1;
  }

  private int buttons() {
    return held == 0 && MouseEvent.needsButton$() ? 3 : 1;
  }

  protected int events() {
    int count = Integer.bitCount(gestures());
    return count * places() * buttons() * (MouseEvent.needsCount$() ? 2 : 1);
  }

  protected void deliver(int event) {
    int place = event % places();
    int rest = event / places();
    int button = held != 0 ? held : 1 + rest % buttons();
    rest /= buttons();
    int gestures = gestures();
    int clicks = 1 + rest / Integer.bitCount(gestures);
    for (int skipped = rest % Integer.bitCount(gestures); skipped > 0; skipped--) {
      gestures &= gestures - 1;
    }
    int gesture = Integer.numberOfTrailingZeros(gestures);
    if (Model.isRecorded()) {
      Model.note("a person " + story(gesture, button, place));
    }
    if (gesture == PRESS || gesture == CLICK && held == 0) {
      tell(MouseEvent.MOUSE_PRESSED, place, button, clicks);
    }
    held = gesture == PRESS ? button : gesture == CLICK || gesture == RELEASE ? 0 : held;
    isInside = gesture == ENTER || isInside && gesture != LEAVE;
    if (gesture == CLICK || gesture == RELEASE) {
      tell(MouseEvent.MOUSE_RELEASED, place, button, clicks);
    }
    switch (gesture) {
      case CLICK -> tell(MouseEvent.MOUSE_CLICKED, place, button, clicks);
      case DRAG -> tell(MouseEvent.MOUSE_DRAGGED, place, button, 0);
      case MOVE -> tell(MouseEvent.MOUSE_MOVED, place, 0, 0);
      case ENTER -> tell(MouseEvent.MOUSE_ENTERED, place, 0, 0);
      case LEAVE -> tell(MouseEvent.MOUSE_EXITED, place, 0, 0);
      default -> {}
    }
  }

  private String story(int gesture, int button, int place) {
    String[] verbs = {
      "clicks on", "presses the mouse on", "drags the mouse over", "lets the mouse go on",
      "moves the mouse over", "moves the mouse onto", "moves the mouse off"
    };
    int columns = part.columns$();
    return verbs[gesture]
        + (places() > 1
            ? " the cell (" + place % columns + ", " + place / columns + ")"
            : " the window")
        + (button == 1 ? "" : button == 2 ? " with the middle button" : " with the right button");
  }

  private void tell(int id, int place, int button, int clicks) {
    MouseEvent event = MouseEvent.of$(part, id, button, clicks);
    int columns = part.columns$();
    if (columns > 0) {
      event.place$(part.middleOfColumn$(place % columns), part.middleOfRow$(place / columns));
    }
    for (Chain<MouseListener> each = listeners; each != null; each = each.next) {
      switch (id) {
        case MouseEvent.MOUSE_PRESSED -> each.listener.mousePressed(event);
        case MouseEvent.MOUSE_RELEASED -> each.listener.mouseReleased(event);
        case MouseEvent.MOUSE_CLICKED -> each.listener.mouseClicked(event);
        case MouseEvent.MOUSE_ENTERED -> each.listener.mouseEntered(event);
        case MouseEvent.MOUSE_EXITED -> each.listener.mouseExited(event);
        default -> {}
      }
    }
    for (Chain<MouseMotionListener> each = followers; each != null; each = each.next) {
      if (id == MouseEvent.MOUSE_DRAGGED) {
        each.listener.mouseDragged(event);
      } else if (id == MouseEvent.MOUSE_MOVED) {
        each.listener.mouseMoved(event);
      }
    }
  }
}
