package javax.swing;

import java.awt.Container;
import java.awt.Frame;

public class JFrame extends Frame implements WindowConstants {
  private Container content;

  public JFrame() {
    content = new JPanel();
    super.add(content);
  }

  public JFrame(String title) {
    this();
  }

  public Container getContentPane() {
    return content;
  }

  public void setContentPane(Container pane) {
    content = pane;
    add(pane);
  }

  public void setJMenuBar(JMenuBar bar) {
    add(bar);
  }

  public native JRootPane getRootPane();
}
