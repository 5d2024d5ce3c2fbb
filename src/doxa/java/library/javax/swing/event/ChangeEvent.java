package javax.swing.event;

import java.util.EventObject;

public class ChangeEvent extends EventObject {
  public ChangeEvent(Object source) {
    super(source);
  }
}
