package javax.swing;

import java.awt.LayoutManager;

public class JPanel extends JComponent {
  public JPanel() {}

  public JPanel(LayoutManager layout) {}

  public JPanel(boolean isBuffered) {}

  public JPanel(LayoutManager layout, boolean isBuffered) {}
}
