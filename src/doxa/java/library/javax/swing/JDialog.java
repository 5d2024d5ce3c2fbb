package javax.swing;

import java.awt.Container;
import java.awt.Dialog;

public class JDialog extends Dialog implements WindowConstants {
  private Container content;

  public JDialog(Object... settings) {
    super(settings);
    setContentPane(new JPanel());
  }

  public Container getContentPane() {
    return content;
  }

  public void setContentPane(Container pane) {
    content = pane;
    add(pane);
  }

  public native JRootPane getRootPane();
}
