package javax.swing;

import java.awt.event.ActionListener;

public interface Action extends ActionListener {
  String NAME = "Name";
  String SHORT_DESCRIPTION = "ShortDescription";
  String SMALL_ICON = "SmallIcon";
  String MNEMONIC_KEY = "MnemonicKey";
  String ACCELERATOR_KEY = "AcceleratorKey";

  Object getValue(String key);

  void putValue(String key, Object value);

  boolean isEnabled();

  void setEnabled(boolean isEnabled);
}
