package java.awt.event;

public abstract class FocusAdapter implements FocusListener {
  public void focusGained(FocusEvent event) {}

  public void focusLost(FocusEvent event) {}
}
