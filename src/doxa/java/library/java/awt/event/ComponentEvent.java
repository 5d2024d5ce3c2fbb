package java.awt.event;

import java.awt.AWTEvent;
import java.awt.Component;

public class ComponentEvent extends AWTEvent {
  public static final int COMPONENT_RESIZED = 101;

  public ComponentEvent(Component source, int id) {
    super(source, id);
  }

  public Component getComponent() {
    return (Component) source;
  }
}
