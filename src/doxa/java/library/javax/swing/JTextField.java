package javax.swing;

import doxa.window.Chain;
import doxa.window.Gesture;
import doxa.window.Lacking;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;

public class JTextField extends JComponent implements SwingConstants {
  private String text;
  private boolean isFixed;
  private Chain<ActionListener> listeners;

  public JTextField() {
    this("");
  }

  public JTextField(String text) {
    setText(text);
  }

  public JTextField(int columns) {
    this("");
  }

  public JTextField(String text, int columns) {
    this(text);
  }

  public void setText(String text) {
    this.text = text;
  }

  public String getText() {
    return !isFixed ? Lacking.text("text that a person types") : text == null ? "" : text;
  }

  public void setEditable(boolean isEditable) {
    isFixed = !isEditable;
  }

  public boolean isEditable() {
    return !isFixed;
  }

  public void addActionListener(ActionListener listener) {
    Gesture.add(
        listeners == null, this, "presses Enter in a text field", this::postActionEvent);
    listeners = Chain.before(listeners, listener);
  }

  public void removeActionListener(ActionListener listener) {
    listeners = Chain.without(listeners, listener);
  }

  public void postActionEvent() {
    for (Chain<ActionListener> each = listeners; each != null; each = each.next) {
      each.listener.actionPerformed(new Entered(this));
    }
  }

  private static final class Entered extends ActionEvent {
    Entered(JTextField source) {
      super(source, ACTION_PERFORMED, "");
    }

    public String getActionCommand() {
      return Lacking.text("text that a person types");
    }
  }
}
