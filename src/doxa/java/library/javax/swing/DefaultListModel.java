package javax.swing;

import doxa.window.Inert;
import doxa.window.Lacking;

/** See {@link JList}. */
@Inert
public class DefaultListModel<E> {
  public DefaultListModel() {}

  public native E get();

  public native E getElementAt();

  public native E elementAt();

  public native E firstElement();

  public native E lastElement();

  public native E remove();

  public String toString() {
    return Lacking.text("the text of a list in a window");
  }
}
