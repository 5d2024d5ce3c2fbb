package javax.swing;

import doxa.lang.Model;

public abstract class AbstractAction implements Action {
  protected boolean enabled = true;
  private Object name;

  public AbstractAction() {}

  public AbstractAction(String name) {
    this.name = name;
  }

  public AbstractAction(String name, Icon icon) {
    this(name);
  }

  public Object getValue(String key) {
    if (!key.equals(NAME)) {
      throw Model.unsupported("the property " + key + " of an Action");
    }
    return name;
  }

  public void putValue(String key, Object value) {
    if (key.equals(NAME)) {
      name = value;
    }
  }

  public boolean isEnabled() {
    return enabled;
  }

  public void setEnabled(boolean isEnabled) {
    enabled = isEnabled;
  }
}
