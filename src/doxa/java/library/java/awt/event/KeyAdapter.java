package java.awt.event;

public abstract class KeyAdapter implements KeyListener {
  public void keyTyped(KeyEvent event) {}

  public void keyPressed(KeyEvent event) {}

  public void keyReleased(KeyEvent event) {}
}
