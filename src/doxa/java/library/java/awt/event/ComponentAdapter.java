package java.awt.event;

public abstract class ComponentAdapter implements ComponentListener {
  public void componentResized(ComponentEvent event) {}

  public void componentMoved(ComponentEvent event) {}

  public void componentShown(ComponentEvent event) {}

  public void componentHidden(ComponentEvent event) {}
}
