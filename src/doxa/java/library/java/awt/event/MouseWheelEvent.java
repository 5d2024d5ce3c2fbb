package java.awt.event;

import java.awt.Component;

public class MouseWheelEvent extends MouseEvent {
  private MouseWheelEvent(Component source) {
    super(source, MOUSE_WHEEL);
  }

  public static MouseWheelEvent of$(Component source) {
    return new MouseWheelEvent(source);
  }
}
