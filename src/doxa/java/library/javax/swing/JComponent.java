package javax.swing;

import java.awt.Container;

public abstract class JComponent extends Container {
  public JComponent() {}

  public native JRootPane getRootPane();

  public native InputMap getInputMap();

  public native ActionMap getActionMap();

  public native void paintImmediately();

  public native void updateUI();

  protected native void paintComponent();
}
