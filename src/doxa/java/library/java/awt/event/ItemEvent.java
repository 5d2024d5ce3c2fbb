package java.awt.event;

import java.awt.AWTEvent;

public class ItemEvent extends AWTEvent {
  public static final int ITEM_STATE_CHANGED = 701;
  public static final int SELECTED = 1;
  public static final int DESELECTED = 2;

  private final Object item;
  private final int change;

  public ItemEvent(Object source, int id, Object item, int change) {
    super(source, id);
    this.item = item;
    this.change = change;
  }

  public Object getItem() {
    return item;
  }

  public Object getItemSelectable() {
    return source;
  }

  public int getStateChange() {
    return change;
  }
}
