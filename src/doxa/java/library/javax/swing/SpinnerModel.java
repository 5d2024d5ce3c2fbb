package javax.swing;

import javax.swing.event.ChangeListener;

public interface SpinnerModel {
  Object getValue();

  void setValue(Object value);

  void addChangeListener(ChangeListener listener);
}
