package javax.swing;

public class JMenu extends JMenuItem {
  public JMenu() {}

  public JMenu(String text) {
    setText(text);
  }

  public JMenu(Action action) {
    setAction(action);
  }

  public JMenu(Icon icon) {}

  public JMenu(String text, Icon icon) {
    setText(text);
  }

  public JMenuItem add(JMenuItem item) {
    super.add((Object) item);
    return item;
  }

  public JMenuItem add(String text) {
    return add(new JMenuItem(text));
  }

  public JMenuItem add(Action action) {
    return add(new JMenuItem(action));
  }
}
