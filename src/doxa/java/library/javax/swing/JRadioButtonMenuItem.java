package javax.swing;

public class JRadioButtonMenuItem extends JMenuItem {
  public JRadioButtonMenuItem() {
    this("", false);
  }

  public JRadioButtonMenuItem(String text) {
    this(text, false);
  }

  public JRadioButtonMenuItem(Action action) {
    this();
    setAction(action);
  }

  public JRadioButtonMenuItem(Icon icon) {
    this();
  }

  public JRadioButtonMenuItem(String text, boolean isSelected) {
    setText(text);
    makeToggle(isSelected);
  }
}
