package doxa.window;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.awt.event.ItemEvent;
import java.awt.event.ItemListener;
import javax.swing.event.ChangeEvent;
import javax.swing.event.ChangeListener;

/** Tells the three kinds of listener that Swing's controls have. */
public final class Listeners {
  private Listeners() {}

  public static boolean takeActions(Chain<ActionListener> all) {
    return all != null
        && (Relevance.acts(all.listener, "actionPerformed") || takeActions(all.next));
  }

  public static boolean takeItems(Chain<ItemListener> all) {
    return all != null && (Relevance.acts(all.listener, "itemStateChanged") || takeItems(all.next));
  }

  public static boolean takeChanges(Chain<ChangeListener> all) {
    return all != null && (Relevance.acts(all.listener, "stateChanged") || takeChanges(all.next));
  }

  public static void tellAction(Chain<ActionListener> all, Object source, String command) {
    for (Chain<ActionListener> each = all; each != null; each = each.next) {
      each.listener.actionPerformed(new ActionEvent(source, ActionEvent.ACTION_PERFORMED, command));
    }
  }

  public static void tellItem(Chain<ItemListener> all, Object source, Object item, boolean isOn) {
    int change = isOn ? ItemEvent.SELECTED : ItemEvent.DESELECTED;
    for (Chain<ItemListener> each = all; each != null; each = each.next) {
      each.listener.itemStateChanged(
          new ItemEvent(source, ItemEvent.ITEM_STATE_CHANGED, item, change));
    }
  }

  public static void tellChange(Chain<ChangeListener> all, Object source) {
    for (Chain<ChangeListener> each = all; each != null; each = each.next) {
      each.listener.stateChanged(new ChangeEvent(source));
    }
  }
}
