package java.awt;

import java.awt.event.KeyEvent;

public interface KeyEventDispatcher {
  boolean dispatchKeyEvent(KeyEvent event);
}
