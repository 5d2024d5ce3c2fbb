package java.util;

import java.io.Serializable;

public class EventObject implements Serializable {
  protected transient Object source;

  public EventObject(Object source) {
    this.source = source;
  }

  public Object getSource() {
    return source;
  }
}
