package javax.swing;

public class JButton extends AbstractButton {
  public JButton() {}

  public JButton(String text) {
    setText(text);
  }

  public JButton(Action action) {
    setAction(action);
  }

  public JButton(Icon icon) {}

  public JButton(String text, Icon icon) {
    setText(text);
  }
}
