package javax.swing;

import doxa.lang.Model;
import doxa.window.Chain;
import doxa.window.Control;
import doxa.window.Inputs;
import doxa.window.Listeners;
import doxa.window.Relevance;
import java.awt.event.ActionListener;
import java.awt.event.ItemListener;
import java.util.Vector;

public class JComboBox<E> extends JComponent {
  private DefaultComboBoxModel<E> model;
  private String command = "comboBoxChanged";
  private boolean isTelling;
  private Chain<ActionListener> actionListeners;
  private Chain<ItemListener> itemListeners;

  private final class Pick extends Control {
    Pick() {
      super(JComboBox.this);
    }

    protected int events() {
      if (Relevance.isNeeded(model.selected)) {
        return getItemCount();
      }
      boolean acts = Listeners.takeActions(actionListeners) || Listeners.takeItems(itemListeners);
      return acts ? Math.min(1, getItemCount()) : 0;
    }

    protected void deliver(int event) {
      if (Model.isRecorded()) {
        Model.note("a person picks '" + doxa.lang.Hashing.textToShow(getItemAt(event)) + "'");
      }
      setSelectedIndex(event);
    }
  }

  public JComboBox() {
    this(new DefaultComboBoxModel<E>());
  }

  public JComboBox(E[] items) {
    this(new DefaultComboBoxModel<E>(items));
  }

  public JComboBox(Vector<E> items) {
    this(new DefaultComboBoxModel<E>(items));
  }

  public JComboBox(ComboBoxModel<E> model) {
    setModel(model);
    Inputs.add(new Pick());
  }

  public void setModel(ComboBoxModel<E> given) {
    if (!(given instanceof DefaultComboBoxModel<E> plain) || plain.box != null) {
      throw Model.unsupported("a combo box with a shared model, or with one of its own kind");
    }
    if (model != null) {
      model.box = null;
    }
    model = plain;
    plain.box = this;
  }

  public ComboBoxModel<E> getModel() {
    return model;
  }

  public void setEditable(boolean isEditable) {
    if (isEditable && Relevance.isNeeded(model.selected)) {
      Inputs.addUnsupported("text that a person types into a combo box");
    }
  }

  public int getItemCount() {
    return model.getSize();
  }

  public E getItemAt(int index) {
    return model.getElementAt(index);
  }

  public void addItem(E item) {
    model.addElement(item);
  }

  public void insertItemAt(E item, int index) {
    model.insertElementAt(item, index);
  }

  public void removeItem(Object item) {
    model.removeElement(item);
  }

  public void removeItemAt(int index) {
    model.removeElementAt(index);
  }

  public void removeAllItems() {
    model.removeAllElements();
  }

  public Object getSelectedItem() {
    return model.selected;
  }

  public int getSelectedIndex() {
    return model.selected == null ? -1 : model.getIndexOf(model.selected);
  }

  public void setSelectedItem(Object item) {
    int index = model.getIndexOf(item);
    if (item == null || index >= 0) {
      setSelectedIndex(item == null ? -1 : index);
    }
  }

  /** Listeners to actions are told even if nothing changes. */
  public void setSelectedIndex(int index) {
    if (index < -1 || index >= getItemCount()) {
      throw new IllegalArgumentException("setSelectedIndex: " + index + " out of bounds");
    }
    model.select(getItemAt(index));
    tellAction();
  }

  final void tellItems(Object before, Object after) {
    if (before != null) {
      Listeners.tellItem(itemListeners, this, before, false);
    }
    if (after != null) {
      Listeners.tellItem(itemListeners, this, after, true);
    }
  }

  final void tellAction() {
    if (!isTelling) {
      isTelling = true;
      try {
        Listeners.tellAction(actionListeners, this, command);
      } finally {
        isTelling = false;
      }
    }
  }

  public void setActionCommand(String command) {
    this.command = command;
  }

  public void addActionListener(ActionListener listener) {
    actionListeners = Chain.before(actionListeners, listener);
  }

  public void removeActionListener(ActionListener listener) {
    actionListeners = Chain.without(actionListeners, listener);
  }

  public void addItemListener(ItemListener listener) {
    itemListeners = Chain.before(itemListeners, listener);
  }

  public void removeItemListener(ItemListener listener) {
    itemListeners = Chain.without(itemListeners, listener);
  }
}
