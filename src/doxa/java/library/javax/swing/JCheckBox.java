package javax.swing;

public class JCheckBox extends JToggleButton {
  public JCheckBox() {
    this("", false);
  }

  public JCheckBox(String text) {
    this(text, false);
  }

  public JCheckBox(Action action) {
    this();
    setAction(action);
  }

  public JCheckBox(Icon icon) {
    this();
  }

  public JCheckBox(String text, boolean isSelected) {
    super(text, isSelected);
  }
}
