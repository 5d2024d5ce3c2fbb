package javax.swing;

public class JLabel extends JComponent implements SwingConstants {
  private String text;

  public JLabel() {
    this("");
  }

  public JLabel(String text) {
    this.text = text;
  }

  public JLabel(String text, int alignment) {
    this(text);
  }

  public JLabel(Icon icon) {}

  public JLabel(Icon icon, int alignment) {}

  public JLabel(String text, Icon icon, int alignment) {
    this(text);
  }

  public void setText(String text) {
    this.text = text;
  }

  public String getText() {
    return text;
  }
}
