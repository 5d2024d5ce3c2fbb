package doxa.window;

import doxa.lang.Model;
import java.awt.Component;
import java.awt.KeyEventDispatcher;
import java.awt.event.KeyEvent;
import java.awt.event.KeyListener;

/**
 * The keys of a US keyboard, for one component or for the whole program. A key can be let go that
 * was never seen to go down, since it may have been pressed in another window.
 */
public final class Keyboard extends Control {
  /** Each key's character and code. A shifted character has the code of its key. */
  private static final String PLAIN = "abcdefghijklmnopqrstuvwxyz0123456789 ,-./;=[\\]`'";

  private static final String SHIFTED = "ABCDEFGHIJKLMNOPQRSTUVWXYZ)!@#$%^&*( <_>?:+{|}~\"";
  private static final String CODES =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ,-./;=[\\]\300\336";

  /** Enter, back space, tab, escape and delete have their codes as characters. */
  private static final String CONTROLS = "\n\b\t\033\177";

  /** The number pad, whose codes start at VK_NUMPAD0. */
  private static final String PAD = "0123456789*+,-./";

  /** Shift, control, alt, pause, paging, the arrows and F1 to F12 have no character. */
  private static final String SILENT = "\020\021\022\023!\"#$%&'(pqrstuvwxyz{";

  public Chain<KeyListener> listeners;
  public Chain<KeyEventDispatcher> dispatchers;

  public Keyboard(Component part) {
    super(part);
  }

  private static int keys() {
    if (!KeyEvent.needsCode$() && !KeyEvent.needsCharacter$()) {
      return 1;
    }
    int plain = PLAIN.length() + CONTROLS.length() + PAD.length() + SILENT.length();
    return plain + (KeyEvent.needsCharacter$() ? SHIFTED.length() : 0);
  }

  private boolean hears(boolean isDown) {
    for (Chain<KeyListener> each = listeners; each != null; each = each.next) {
      if (isDown
          ? Relevance.acts(each.listener, "keyPressed") || Relevance.acts(each.listener, "keyTyped")
          : Relevance.acts(each.listener, "keyReleased")) {
        return true;
      }
    }
    for (Chain<KeyEventDispatcher> each = dispatchers; each != null; each = each.next) {
      if (Relevance.acts(each.listener, "dispatchKeyEvent")) {
        return true;
      }
    }
    return false;
  }

  protected int events() {
    return keys() * ((hears(true) ? 1 : 0) + (hears(false) ? 1 : 0));
  }

  protected void deliver(int event) {
    boolean isDown = event < keys() && hears(true);
    int key = event % keys();
    int index = key - PLAIN.length();
    if (index < 0) {
      strike(isDown, CODES.charAt(key), PLAIN.charAt(key));
    } else if (index < CONTROLS.length()) {
      strike(isDown, CONTROLS.charAt(index), CONTROLS.charAt(index));
    } else if ((index -= CONTROLS.length()) < PAD.length()) {
      strike(isDown, KeyEvent.VK_NUMPAD0 + index, PAD.charAt(index));
    } else if ((index -= PAD.length()) < SILENT.length()) {
      strike(isDown, SILENT.charAt(index), KeyEvent.CHAR_UNDEFINED);
    } else {
      index -= SILENT.length();
      strike(isDown, CODES.charAt(index), SHIFTED.charAt(index));
    }
  }

  private void strike(boolean isDown, int code, char character) {
    if (Model.isRecorded()) {
      Model.note("a person " + (isDown ? "presses " : "lets go of ") + nameOf(code, character));
    }
    tell(isDown ? KeyEvent.KEY_PRESSED : KeyEvent.KEY_RELEASED, code, character);
    if (isDown && character != KeyEvent.CHAR_UNDEFINED) {
      tell(KeyEvent.KEY_TYPED, KeyEvent.VK_UNDEFINED, character);
    }
  }

  private static String nameOf(int code, char character) {
    if (keys() == 1) {
      return "a key";
    }
    if (character > ' ' && character < 127) {
      return "the key '" + character + "'";
    }
    return switch (code) {
      case KeyEvent.VK_SPACE -> "the space bar";
      case KeyEvent.VK_ENTER -> "Enter";
      case KeyEvent.VK_ESCAPE -> "Escape";
      case KeyEvent.VK_LEFT -> "the left arrow";
      case KeyEvent.VK_UP -> "the up arrow";
      case KeyEvent.VK_RIGHT -> "the right arrow";
      case KeyEvent.VK_DOWN -> "the down arrow";
      default -> "the key with the code " + code;
    };
  }

  private void tell(int id, int code, char character) {
    KeyEvent event = KeyEvent.of$(part, id, code, character);
    for (Chain<KeyEventDispatcher> each = dispatchers; each != null; each = each.next) {
      if (each.listener.dispatchKeyEvent(event)) {
        return;
      }
    }
    for (Chain<KeyListener> each = listeners; each != null; each = each.next) {
      switch (id) {
        case KeyEvent.KEY_PRESSED -> each.listener.keyPressed(event);
        case KeyEvent.KEY_TYPED -> each.listener.keyTyped(event);
        default -> each.listener.keyReleased(event);
      }
    }
  }
}
