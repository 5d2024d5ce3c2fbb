package javax.swing;

import java.awt.Component;

public class JScrollPane extends JComponent {
  public JScrollPane() {}

  public JScrollPane(Component view) {
    add(view);
  }

  public JScrollPane(int vertical, int horizontal) {}

  public JScrollPane(Component view, int vertical, int horizontal) {
    add(view);
  }

  public void setViewportView(Component view) {
    add(view);
  }
}
