package javax.swing;

public class JMenuItem extends AbstractButton {
  public JMenuItem() {}

  public JMenuItem(String text) {
    setText(text);
  }

  public JMenuItem(Action action) {
    setAction(action);
  }

  public JMenuItem(Icon icon) {}

  public JMenuItem(String text, Icon icon) {
    setText(text);
  }

  public JMenuItem(String text, int mnemonic) {
    setText(text);
  }
}
