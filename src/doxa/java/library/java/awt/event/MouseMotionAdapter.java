package java.awt.event;

public abstract class MouseMotionAdapter implements MouseMotionListener {
  public void mouseDragged(MouseEvent event) {}

  public void mouseMoved(MouseEvent event) {}
}
