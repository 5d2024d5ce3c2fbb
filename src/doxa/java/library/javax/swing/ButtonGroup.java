package javax.swing;

public class ButtonGroup {
  private AbstractButton chosen;

  public ButtonGroup() {}

  public void add(AbstractButton button) {
    if (button.isSelected() && chosen == null) {
      chosen = button;
    } else {
      button.setSelected(false);
    }
    button.group = this;
  }

  public void clearSelection() {
    choose(null);
  }

  final void choose(AbstractButton button) {
    AbstractButton before = chosen;
    chosen = button;
    if (before != null && before != button) {
      before.select(false);
    }
    if (button != null) {
      button.select(true);
    }
  }
}
