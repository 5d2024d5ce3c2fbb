package javax.swing;

public class JToggleButton extends AbstractButton {
  public JToggleButton() {
    this("", false);
  }

  public JToggleButton(String text) {
    this(text, false);
  }

  public JToggleButton(Action action) {
    this();
    setAction(action);
  }

  public JToggleButton(Icon icon) {
    this();
  }

  public JToggleButton(String text, boolean isSelected) {
    setText(text);
    makeToggle(isSelected);
  }
}
