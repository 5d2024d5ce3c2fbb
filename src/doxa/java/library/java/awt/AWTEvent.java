package java.awt;

import doxa.window.Inert;
import doxa.window.Lacking;
import java.util.EventObject;

@Inert
public abstract class AWTEvent extends EventObject {
  protected int id;

  public AWTEvent(Object source, int id) {
    super(source);
    this.id = id;
  }

  public int getID() {
    return id;
  }

  public String toString() {
    return Lacking.text("the text of an event");
  }
}
