package javax.swing;

import doxa.window.Inert;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Vector;

@Inert
public class DefaultComboBoxModel<E> implements ComboBoxModel<E> {
  JComboBox<E> box;
  Object selected;
  private final ArrayList<E> items = new ArrayList<>();

  public DefaultComboBoxModel() {}

  public DefaultComboBoxModel(E[] items) {
    this.items.addAll(Arrays.asList(items));
    selected = items.length == 0 ? null : items[0];
  }

  public DefaultComboBoxModel(Vector<E> items) {
    this((E[]) items.toArray());
  }

  public int getSize() {
    return items.size();
  }

  public E getElementAt(int index) {
    return index >= 0 && index < items.size() ? items.get(index) : null;
  }

  public int getIndexOf(Object item) {
    return items.indexOf(item);
  }

  public Object getSelectedItem() {
    return selected;
  }

  public void setSelectedItem(Object item) {
    if (select(item) && box != null) {
      box.tellAction();
    }
  }

  /** Whether that is a change. */
  final boolean select(Object item) {
    Object before = selected;
    if (before == null ? item == null : before.equals(item)) {
      return false;
    }
    selected = item;
    if (box != null) {
      box.tellItems(before, item);
    }
    return true;
  }

  public void addElement(E item) {
    items.add(item);
    if (items.size() == 1 && selected == null) {
      setSelectedItem(item);
    }
  }

  public void addAll(Collection<? extends E> more) {
    items.addAll(more);
  }

  public void insertElementAt(E item, int index) {
    items.add(index, item);
  }

  public void removeElementAt(int index) {
    if (getElementAt(index) == selected) {
      setSelectedItem(getElementAt(index == 0 ? 1 : index - 1));
    }
    items.remove(index);
  }

  public void removeElement(Object item) {
    if (items.contains(item)) {
      removeElementAt(items.indexOf(item));
    }
  }

  public void removeAllElements() {
    items.clear();
    setSelectedItem(null);
  }
}
