package java.awt.event;

import java.util.EventListener;

public interface ItemListener extends EventListener {
  void itemStateChanged(ItemEvent event);
}
