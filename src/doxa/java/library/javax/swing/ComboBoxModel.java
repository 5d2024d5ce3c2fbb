package javax.swing;

public interface ComboBoxModel<E> {
  int getSize();

  E getElementAt(int index);

  Object getSelectedItem();

  void setSelectedItem(Object item);
}
