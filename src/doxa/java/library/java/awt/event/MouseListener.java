package java.awt.event;

import java.util.EventListener;

public interface MouseListener extends EventListener {
  void mouseClicked(MouseEvent event);

  void mousePressed(MouseEvent event);

  void mouseReleased(MouseEvent event);

  void mouseEntered(MouseEvent event);

  void mouseExited(MouseEvent event);
}
