package javax.swing;

public class JRadioButton extends JToggleButton {
  public JRadioButton() {
    this("", false);
  }

  public JRadioButton(String text) {
    this(text, false);
  }

  public JRadioButton(Action action) {
    this();
    setAction(action);
  }

  public JRadioButton(Icon icon) {
    this();
  }

  public JRadioButton(String text, boolean isSelected) {
    super(text, isSelected);
  }
}
