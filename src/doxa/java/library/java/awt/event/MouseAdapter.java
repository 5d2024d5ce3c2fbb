package java.awt.event;

public abstract class MouseAdapter
    implements MouseListener, MouseWheelListener, MouseMotionListener {
  public void mouseClicked(MouseEvent event) {}

  public void mousePressed(MouseEvent event) {}

  public void mouseReleased(MouseEvent event) {}

  public void mouseEntered(MouseEvent event) {}

  public void mouseExited(MouseEvent event) {}

  public void mouseWheelMoved(MouseWheelEvent event) {}

  public void mouseDragged(MouseEvent event) {}

  public void mouseMoved(MouseEvent event) {}
}
