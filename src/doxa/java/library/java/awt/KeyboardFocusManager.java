package java.awt;

import doxa.window.Chain;
import doxa.window.Inert;
import doxa.window.Inputs;
import doxa.window.Keyboard;

@Inert
public class KeyboardFocusManager {
  private static Keyboard keyboard;

  public static KeyboardFocusManager getCurrentKeyboardFocusManager() {
    return new KeyboardFocusManager();
  }

  public void addKeyEventDispatcher(KeyEventDispatcher dispatcher) {
    if (keyboard == null) {
      keyboard = new Keyboard(null);
      Inputs.add(keyboard);
    }
    keyboard.dispatchers = Chain.after(keyboard.dispatchers, dispatcher);
  }

  public void removeKeyEventDispatcher(KeyEventDispatcher dispatcher) {
    if (keyboard != null) {
      keyboard.dispatchers = Chain.without(keyboard.dispatchers, dispatcher);
    }
  }
}
