package javax.swing;

import java.awt.Component;
import java.awt.Dimension;

public class Box extends JComponent {
  public Box(int axis) {}

  public static Box createHorizontalBox() {
    return new Box(0);
  }

  public static Box createVerticalBox() {
    return new Box(1);
  }

  public static Component createRigidArea(Dimension size) {
    return new Box(0);
  }

  public static Component createHorizontalStrut(int width) {
    return new Box(0);
  }

  public static Component createVerticalStrut(int height) {
    return new Box(0);
  }

  public static Component createGlue() {
    return new Box(0);
  }

  public static Component createHorizontalGlue() {
    return new Box(0);
  }

  public static Component createVerticalGlue() {
    return new Box(0);
  }
}
