package javax.swing;

public class JCheckBoxMenuItem extends JMenuItem {
  public JCheckBoxMenuItem() {
    this("", false);
  }

  public JCheckBoxMenuItem(String text) {
    this(text, false);
  }

  public JCheckBoxMenuItem(Action action) {
    this();
    setAction(action);
  }

  public JCheckBoxMenuItem(Icon icon) {
    this();
  }

  public JCheckBoxMenuItem(String text, boolean isSelected) {
    setText(text);
    makeToggle(isSelected);
  }

  public boolean getState() {
    return isSelected();
  }

  public void setState(boolean isSelected) {
    setSelected(isSelected);
  }
}
