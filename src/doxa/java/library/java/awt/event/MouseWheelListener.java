package java.awt.event;

import java.util.EventListener;

public interface MouseWheelListener extends EventListener {
  void mouseWheelMoved(MouseWheelEvent event);
}
