package java.awt.event;

import doxa.window.Lacking;
import doxa.window.Relevance;
import java.awt.Component;
import java.awt.Point;

public class MouseEvent extends InputEvent {
  public static final int MOUSE_CLICKED = 500;
  public static final int MOUSE_PRESSED = 501;
  public static final int MOUSE_RELEASED = 502;
  public static final int MOUSE_MOVED = 503;
  public static final int MOUSE_ENTERED = 504;
  public static final int MOUSE_EXITED = 505;
  public static final int MOUSE_DRAGGED = 506;
  public static final int MOUSE_WHEEL = 507;
  public static final int NOBUTTON = 0;
  public static final int BUTTON1 = 1;
  public static final int BUTTON2 = 2;
  public static final int BUTTON3 = 3;

  private int button;
  private int clicks;
  private boolean isPlaced;
  private int across;
  private int down;

  MouseEvent(Component source, int id) {
    super(source, id);
  }

  public static MouseEvent of$(Component source, int id, int button, int clicks) {
    MouseEvent event = new MouseEvent(source, id);
    event.button = button;
    event.clicks = clicks;
    return event;
  }

  public final void place$(int x, int y) {
    isPlaced = true;
    across = x;
    down = y;
  }

  public static boolean needsPlace$() {
    return Relevance.isNeeded(new MouseEvent(null, 0).isPlaced);
  }

  public static boolean needsButton$() {
    return Relevance.isNeeded(new MouseEvent(null, 0).button);
  }

  public static boolean needsCount$() {
    return Relevance.isNeeded(new MouseEvent(null, 0).clicks);
  }

  /** The button that is down, also during a drag. */
  public final int held$() {
    return button;
  }

  public int getButton() {
    return id == MOUSE_DRAGGED ? NOBUTTON : button;
  }

  public int getClickCount() {
    return clicks;
  }

  public int getX() {
    return isPlaced ? across : Lacking.number("the place of the mouse, outside a GridWorldView");
  }

  public int getY() {
    return isPlaced ? down : Lacking.number("the place of the mouse, outside a GridWorldView");
  }

  public Point getPoint() {
    return new Point(getX(), getY());
  }
}
